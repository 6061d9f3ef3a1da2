"""Which column is which in a file of tables of several, with a row for each seat or for each table."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tournaments.engine.limits import MAX_SEATS
from tournaments.exchange.reading.headings import RESULT_COLUMNS, Columns, plain
from tournaments.exchange.reading.scores import DETAILS

# The most telling come first.
_WORDS = {
    "player": "player playername name participant entrant spieler teilnehmer joueur nom jugador nombre "
    "giocatore speler naam nickname team side",
    "score": "score finalscore totalscore gamescore vp vps victorypoints siegpunkte sp points pts punkte "
    "puntos pontos punti punten total",
    "place": "place placing placement rank ranking finish finishingposition position pos platz platzierung "
    "rang puesto classement plaats",
}
SEAT_PARTS = {column: words.split() for column, words in _WORDS.items()}
SCORE_WORDS = SEAT_PARTS["score"]
SEATS_READ = range(1, MAX_SEATS + 2)  # one too many, so that it is refused and not left out
_FINISHERS = re.compile(
    r"(1st|2nd|3rd|[4-9]th|winner|runnerup|first|second|third|fourth|fifth|sixth)(place)?"
)
_WINDS = re.compile("east|south|west|north")
_FOR_A_SEAT = re.compile(
    r"(?:player|spieler|seat|p)(?P<owner>[0-9]{1,2})(?P<word>[a-z]*)"
    r"|(?P<first>[a-z]+?)(?:player|p)?(?P<number>[0-9]{1,2})"
)


class _SeatColumns(Columns):
    def found_in(self, headings: Sequence[str]) -> dict[str, list[int]]:
        names = list(map(plain, headings))
        found = {one: at for one, at in super().found_in(headings).items() if not one[-1].isdigit()}
        if len(players := _one_for_each_seat(names, "player") or _named_seats(names)) < 3:
            return found
        found = {column: at for column, at in found.items() if column not in (*SEAT_PARTS, "seat")}
        for part in SEAT_PARTS:
            own = players if part == "player" else _one_for_each_seat(names, part)
            if len(own) == len(players):
                found |= {f"{part}_{seat}": [at] for seat, at in zip(SEATS_READ, own, strict=False)}
        return found


def _one_for_each_seat(names: Sequence[str], part: str) -> list[int]:
    """Return the positions of `Score 1`, `P2 Score` and so on, or of a `Score` that stands three times."""
    columns, words = defaultdict(list), SEAT_PARTS[part]
    for position, name in enumerate(names):
        if found := _FOR_A_SEAT.fullmatch(name):
            word, number = found["first"] or found["word"] or "player", int(found["owner"] or found["number"])
        elif name not in words and name[-1:] in "abcdefgh":
            word, number = name[:-1], ord(name[-1:] or "a")
        else:
            word, number = name, 0
        columns[word].append((number, position))
    return next(([at for _n, at in sorted(columns[word])] for word in words if columns[word][2:]), [])


def _named_seats(names: Sequence[str]) -> list[int]:
    return max(
        ([at for at, name in enumerate(names) if words.fullmatch(name)] for words in (_FINISHERS, _WINDS)),
        key=len,
    )


def place_called(heading: str) -> int | None:
    """Return 2 for a column of names that is headed `2nd` or `Runner-up`."""
    if not (found := _FINISHERS.fullmatch(plain(heading))):
        return None
    word = {"winner": "first", "runnerup": "second"}.get(found[1], found[1])
    return int(word[0]) if word[0].isdigit() else 1 + ORDINALS.index(word)


ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# Beside a table's column, one of these counts the rounds. Without one, it tells the tables apart.
GAME_WORDS = ("game", "gameno", "gamenumber", "gameid", "heat", "spiel", "partie", "partida")
_TABLE_WORDS = "tableno tablenumber pod podno podnumber tisch mesa tavolo tafel board"
_A_ROW_FOR_EACH_TABLE = ("player_1", "player_2", "player_3")

SEAT_COLUMNS = _SeatColumns(
    {
        **SEAT_PARTS,
        "table": [*_TABLE_WORDS.split(), *GAME_WORDS, "match", "group", "pool", "gruppe"],
        "round": [*RESULT_COLUMNS.names["round"], "rounds", "session", *GAME_WORDS],
        **{column: RESULT_COLUMNS.names[column] for column in ("stage", "group", "date", "time")},
        "match": [],
        "seat": ["seatno", "seatnumber", "turnorder", "startingposition", "startposition", "sitz"],
        **dict.fromkeys(("forfeit", "seed", "club", "members", "withdrawn", "seats", "rounds"), ()),
        **dict.fromkeys(("leg", "penalties", "extra_time", "games"), ()),  # for a chain's matches between two
        **dict.fromkeys(("retired", "drawn_games", *DETAILS), ()),  # and their sports
        **{f"{part}_{seat}": () for part in SEAT_PARTS for seat in SEATS_READ},
    },
    required=[("player", "table"), _A_ROW_FOR_EACH_TABLE],
    only_beside={"round": "table", "match": "table", "group": "table", "rounds": "round"},
)
# Titles between the rows may tell the tables apart, or there may be one in each round.
ANY_SEAT_COLUMNS = replace(
    SEAT_COLUMNS,
    required=[*SEAT_COLUMNS.required, *(("player", other) for other in ("score", "place", "round"))],
)
# These are plainly no list of entrants and their groups.
SCORED_SEAT_COLUMNS = replace(
    SEAT_COLUMNS,
    required=[*(("player", "table", other) for other in ("score", "place", "round")), _A_ROW_FOR_EACH_TABLE],
)
