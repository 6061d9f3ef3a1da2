"""Which of a file's columns is which, from the words above them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from tournaments.engine.limits import MAX_MEMBERS
from tournaments.engine.sports import SPORTS
from tournaments.exchange.reading.marks import is_a_mark
from tournaments.exchange.reading.rounds import names_a_play_off
from tournaments.exchange.reading.statuses import calls_off

# Any but one that makes a score another than the match's.
_ASIDE = re.compile(r"(?i)\((?!(ht|hz|half.*|1st half|a?et|extra.time|pen.*|agg.*)\))[^()]*\)")
_RENUMBERED = re.compile(r"(.+?)[._ ]?[12]")
_LONGEST = 200


def plain(heading: str) -> str:
    """`Home Team`, `home_team` and `HomeTeam (full name)` are one heading."""
    return _plain(heading[:_LONGEST])


@lru_cache(maxsize=4096)
def _plain(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", _ASIDE.sub("", heading)).casefold()
    return "".join(filter(str.isalnum, letters.replace("∑", "sum")))  # ∑FT is the aggregate of two legs


@dataclass(frozen=True)
class Columns:
    """For each column that Cupboard reads, its other names, the most telling first."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[Collection[str]]  # a header has all of one of these
    twins: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # a heading that stands once per side
    patterns: Mapping[str, re.Pattern[str]] = field(default_factory=dict)  # which outrank the names
    # A column under an unknown heading is taken for one of these if a cell of it passes the test.
    telltales: Mapping[str, Callable[[str], bool]] = field(default_factory=dict)
    # The heading of one of these may be the other's too, which then comes first.
    only_beside: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _ranks(self) -> dict[str, dict[str, int]]:
        """Each column's names in order, to be looked up, since some have hundreds."""
        return {
            column: {name: rank for rank, name in enumerate(dict.fromkeys([plain(column), *others]))}
            for column, others in self.names.items()
        }

    def found_in(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """Several positions mean that the same heading stands several times."""
        places: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(map(plain, headings)):
            again = _RENUMBERED.fullmatch(name)  # programs save a second PTS as PTS.1 or PTS_2
            is_a_twin = again and again[1] in self.twins and len(places.get(again[1], ())) == 1
            places[again[1] if again and is_a_twin else name].append(position)
        twinned = {name: places.pop(name) for name in self.twins if len(places.get(name, ())) == 2}
        found = {}
        for column, ranks in self._ranks.items():
            matching = filter(self.patterns[column].fullmatch, places) if column in self.patterns else ()
            if known := [*matching, *sorted(places.keys() & ranks.keys(), key=ranks.__getitem__)]:
                found[column] = places[known[0]]
        if "first_name" in found and "name" in found and plain(headings[found["name"][0]]) in _OF_A_PERSON:
            del found["name"]
        found = {one: at for one, at in found.items() if at != found.get(self.only_beside.get(one, ""))}
        for name, positions in twinned.items():
            if found.keys().isdisjoint(self.twins[name]):
                home_first = sorted(positions, key=lambda at: _bracketed_side(headings[at]))
                found |= {column: [at] for column, at in zip(self.twins[name], home_first, strict=True)}
        return found

    def are_enough(self, found: Collection[str]) -> bool:
        return any(all(column in found for column in needed) for needed in self.required)


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_SIDE_WORDS = (
    _words(
        "home heim homeneutral host gastgeber local locale locaux domicile dom recevant casa mandante thuis "
        "hemma hjemme gospodarz gospodarze"
    ),
    _words(
        "away visitor visitors visiting visitorneutral awayneutral road guest guests gast gaste auswarts "
        "visitante visita visiteur visiteurs exterieur ext ospite ospiti trasferta fora uit borta ude "
        "gosc goscie"
    ),
)
_SIDE_LETTERS = (("h",), ("a", "v"))
_SIDE_NUMBERS = (("1", "a", "one"), ("2", "b", "two"))
_TEAM = _words(
    "team teamname player playername name mannschaft spieler club participant side "
    "verein equipo equipe squadra ploeg lag jugador joueur giocatore speler"
)
_OF_A_PERSON = ("club", "username", "nickname", "gamertag")  # beside a first name, they are not the entrant's
_GOALS = _words(
    "score goals goal tore goles gols gol buts reti doelpunten runs "
    "points pts punkte puntos pontos punti punten games"
)
_PENALTIES = ("penalties", "pens", "penalty", "pen", "shootout")
_SETS = ("sets", "setswon", "satze", "satzpunkte", "gameswon", "maps", "wins")
_TRIES = ("tries", "essais", "versuche", "mete")
_TOTALS = ("totalpoints", "rallies", "rallypoints", "ballpunkte", "balle")
SETS_IN_COLUMNS = range(1, 8)
_OUTCOMES = (_words("winner winning sieger gewinner vainqueur"), _words("loser losing verlierer perdant"))


def _set_called(number: int) -> list[str]:
    return [f"{word}{number}" for word in ("set", "satz", "game", "map")]


_EACH_SET = [name for number in SETS_IN_COLUMNS for name in _set_called(number)]
_FIGURES = (*_GOALS, *_PENALTIES, "seed", *_SETS, *_TRIES, *_TOTALS, *_EACH_SET)


def _named_for(side: int, *words: str) -> list[str]:
    """`score` gives homescore, scorehome, heimscore and so on."""
    return [joined for word in words for own in _SIDE_WORDS[side] for joined in (own + word, word + own)]


def _numbered_for(side: int, *words: str) -> list[str]:
    """`score` gives score1, scorea, team1score and so on."""
    owners = [kind + mark for kind in ("team", "player", "p") for mark in _SIDE_NUMBERS[side]]
    return [word + mark for word in words for mark in _SIDE_NUMBERS[side]] + [
        joined for word in words for owner in owners for joined in (owner + word, word + owner)
    ]


def _team_of(side: int) -> list[str]:
    return [*_named_for(side, *_TEAM), *_numbered_for(side, *_TEAM), *_SIDE_WORDS[side], f"p{side + 1}"]


def _figure_of(side: int, *words: str) -> list[str]:
    owners = (f"{_SIDE_WORDS[side][0]}team", *_SIDE_LETTERS[side])
    return [
        name
        for word in words
        for name in (*_named_for(side, word), *_numbered_for(side, word), *(own + word for own in owners))
    ]


def _by_outcome(side: int, *words: str) -> list[str]:
    """`score` gives winnerscore and wscore for the first side, and loserscore for the second."""
    return [own + word for word in words for own in (*_OUTCOMES[side], "wl"[side])]


_NUMBER_IN = {
    name: side for side in (0, 1) for name in (*_numbered_for(side, *_TEAM, *_FIGURES), f"p{side + 1}")
}
_NAMES_A_SIDE = {
    name
    for side in (0, 1)
    for name in (*_figure_of(side, *_FIGURES), *_by_outcome(side, *_FIGURES, *map(str, SETS_IN_COLUMNS)))
} - _NUMBER_IN.keys() | {"fthg", "ftag", "hg", "ag"}


def outcome_named(heading: str) -> int | None:
    """0 for `Winner` or `winner_name`, and 1 for `Loser`."""
    return next((side for side in (0, 1) if plain(heading).startswith(_OUTCOMES[side])), None)


def side_number(heading: str) -> int | None:
    """0 for `Team 1` or `Score A`, and 1 for `Team 2` or `Score B`."""
    return _NUMBER_IN.get(plain(heading))


def names_a_side(heading: str) -> bool:
    """Whether a figure's heading says home or away, as `Away goals` or `Goals (away)` does."""
    return plain(heading) in _NAMES_A_SIDE or bool(_bracketed_side(heading))


def _bracketed_side(heading: str) -> int:
    """-1 for `Goals (home)`, 1 for `Goals (away)`, or else 0. A mere `(A)` may stand beside `(B)`."""
    words = {plain(word) for aside in _ASIDE.finditer(heading[:_LONGEST]) for word in aside[0][1:-1].split()}
    return bool(words & {*_SIDE_WORDS[1]}) - bool(words & {*_SIDE_WORDS[0], "h"})


RESULT_COLUMNS = Columns(
    {
        "home": _team_of(0),
        "away": [*_team_of(1), "opponent"],
        "home_score": ["fthg", "hg", *_figure_of(0, *_GOALS)],
        "away_score": ["ftag", "ag", *_figure_of(1, *_GOALS)],
        "score": _words(
            "ft fulltime finalscore result ergebnis endstand resultado resultat res tore "
            "risultato uitslag marcador placar wynik"
        ),
        "home_penalties": _figure_of(0, *_PENALTIES),
        "away_penalties": _figure_of(1, *_PENALTIES),
        "penalties": ["pens", "p", "pso", "shootout", "penaltyshootout"],
        "extra_time": ["et", "aet", "afterextratime"],
        "forfeit": ["forfeited"],
        "games": ["gamescores"],
        "status": _words("matchstatus gamestatus spielstatus estado statut etat stato state"),
        "cancelled": ["canceled", "iscancelled", "iscanceled", "abgesagt", "void"],
        "postponed": ["ispostponed", "abandoned", "verlegt"],
        "played": ["isplayed", "finished", "isfinished", "completed", "gespielt"],
        "note": _words(
            "notes remark remarks comment comments info bemerkung bemerkungen anmerkung hinweis "
            "notas observaciones remarque remarques opmerking"
        ),
        "stage": ["phase", "fase", "etapa"],
        "group": ["pool", "gruppe", "grupo", "groupe"],
        "round": _words(
            "roundnumber roundno matchday matchweek gameweek week wk spieltag runde "
            "jornada journee giornata rodada ronda ronde speelronde kolejka rd rnd"
        ),
        "date": ["matchdate", "datetime", "startsat", "datum", "fecha", "kickoff"],
        "time": ["kickofftime", "starttime", "ko", "uhrzeit", "zeit", "hora", "kickoff"],
        "home_seed": _figure_of(0, "seed"),
        "away_seed": _figure_of(1, "seed"),
        "leg": [],
        "home_club": [],
        "away_club": [],
        "home_members": [],
        "away_members": [],
        "home_withdrawn": [],
        "away_withdrawn": [],
    },
    required=[("home", "away")],
    twins=dict.fromkeys(_TEAM, ("home", "away"))
    | dict.fromkeys((*_GOALS, "g", "r"), ("home_score", "away_score"))
    | dict.fromkeys(_PENALTIES, ("home_penalties", "away_penalties")),
    telltales={"note": calls_off, "stage": names_a_play_off},
    only_beside={"home_club": "home", "away_club": "away"},
)


def _sides_in_sports(side: int) -> tuple[str, ...]:
    abroad = _words(("weiss blancs blancas wit", "schwarz noirs negras zwart")[side])
    return (*(plain(sport.words.sides[side]) for sport in SPORTS.values() if sport.words.sides), *abroad)


def is_a_sports_side(heading: str) -> bool:
    """Whether it names the first side as a sport does, such as `White`."""
    return plain(heading).startswith(_sides_in_sports(0))


def _sport_columns() -> dict[str, Sequence[str]]:
    usual, names = RESULT_COLUMNS.names, dict[str, Sequence[str]]()
    for at, side in enumerate(("home", "away")):
        called = _sides_in_sports(at)
        titles = [own + word for own in (*called, *_OUTCOMES[at]) for word in ("name", "player", "team", "")]
        scores = [*_by_outcome(at, *_GOALS), *(own + word for own in called for word in ("score", "result"))]
        names |= {
            side: [*usual[side], *_numbered_for(at, "entrant"), *titles],
            f"{side}_score": [
                *_figure_of(at, *_SETS),
                *_by_outcome(at, *_SETS),
                *usual[f"{side}_score"],
                *scores,
            ],
            f"{side}_tries": [*_figure_of(at, *_TRIES), *_by_outcome(at, *_TRIES)],
            f"{side}_total_points": _figure_of(at, *_TOTALS),
        }
        for n in SETS_IN_COLUMNS:
            own = [*_figure_of(at, *_set_called(n)), *_by_outcome(at, *_set_called(n), str(n))]
            names[f"{side}_set_{n}"] = [*own, f"satz{n}ballpunkte{at + 1}"]
    return {
        **usual,
        **names,
        **{f"set_{n}": [*_set_called(n), f"{n}satz"] for n in SETS_IN_COLUMNS},
        "score": [*usual["score"], "scores", "scorescsv", "matchscore", "matchresult"],
        "games": [*usual["games"], "setscores", "satzergebnisse", "sets", "satze"],
        "extra_time": [*usual["extra_time"], "ot", "overtime", "otso"],
        "penalties": [*usual["penalties"], "so"],
        "ending": ["decidedin", "endedin", "resulttype", "periodtype", "lastperiodtype"],
        "total_points": [*_TOTALS, "points", "total"],
        "drawn_games": ["draws", "gamesdrawn", "gamedraws"],
        "retired": ["retirement", "ret"],
        "winner": ["winnername", "wonby", "sieger"],
        "round": [*usual["round"], "st"],
        "rounds": [],
        "date": [*usual["date"], "datumunduhrzeit", "dateandtime"],
    }


# Those of an event with a sport. Any other passes over the extra ones, as it does any that it doesn't know.
SPORT_COLUMNS = replace(
    RESULT_COLUMNS,
    names=_sport_columns(),
    twins={
        **dict.fromkeys(_SETS, ("home_score", "away_score")),
        **RESULT_COLUMNS.twins,
        **dict.fromkeys(_TRIES, ("home_tries", "away_tries")),
        **{name: (f"home_set_{n}", f"away_set_{n}") for n in SETS_IN_COLUMNS for name in _set_called(n)},
    },
    telltales={**RESULT_COLUMNS.telltales, "ending": is_a_mark},
    only_beside={**RESULT_COLUMNS.only_beside, "winner": "home"},
)

COMPETITION_WORDS = (
    "season|saison|spielzeit|temporada|stagione|seizoen|sasong|sezon"
    "|division|divisao|divisione|divisie|div|tier|staffel|spielklasse|klasse|serie"
    "|competition|competicion|competicao|competizione|competitie|comp|wettbewerb"
    "|league|liga|ligue|lega|championship|championnat|campeonato|campionato"
    "|tournament|tourney|turnier|torneo|tournoi|torneio|toernooi"
    "|category|categoria|categorie|kategorie|agegroup|altersklasse|altersgruppe"
)
# Headings of the columns that tell competitions apart.
COMPETITION = re.compile(
    rf"(name)?({COMPETITION_WORDS}|event|edition|year|jahr|ano|annee|anno|jaar|gender|sex|geschlecht|class|level|grade"
    r"|age|cup|section|flight|discipline|sport|(match|game|season|competition)?type|(is)?playoffs?)"
    r"(name|id|code|year|endyear|no)?"
)

_A_TEAM = "(team|squad|mannschaft|equipe|equipo|equipa|squadra|ploeg|lag)"
_A_NAME = "(name|nom|nombre|nome|naam|namn)"
TEAM_NAME = re.compile(  # such as “What is your team's name?” or “Nom de l'équipe”
    rf"((whatis|whats|enter|choose)?(your|the|euer|dein)?{_A_TEAM}s?{_A_NAME})"
    rf"|{_A_NAME}(of|des|der|de|del|della|da|do|van)?(the|your|l|la|votre|het)?{_A_TEAM}s?"
)
TEAM = re.compile(  # in a heading as it is written
    rf"(?i)(?!.*\b(size|captain|leader|manager|members?|mates?|colou?rs?|number|rating)\b).*\b({_A_TEAM}s?|équipe)\b.*"
)
PERSON = re.compile(
    r"(whatis|whats)?(your|player|participant)?(full|display|first|last|sur|vor|nach)?"
    r"(names?|nom|nombre|nome|naam)|players?|participants?|spieler|teilnehmer|jugador|joueur|attendee"
)

# A column for each member of a pair or a team, as in `Player 1` and `Player 2`.
MEMBER_COLUMNS = {
    f"member_{number}": [
        heading
        for word in _words("player member teammember partner spieler joueur jugador")
        for heading in (f"{word}{number}", f"{word}{number}name")
    ]
    for number in range(1, MAX_MEMBERS + 1)
}

ENTRANT_COLUMNS = Columns(
    {
        "name": _words(
            "playername yourname fullname displayname participantname entrantname "
            "whatisyourname whatsyourname yourfullname entrant participant player team "
            "names entrants participants players teams nickname gamertag username "
            "spieler teilnehmer mannschaft nom nombre equipo equipe squadra attendee club"
        ),
        "first_name": ["givenname", "forename", "vorname", "prenom"],
        "last_name": ["surname", "familyname", "nachname"],
        "group": ["pool", "gruppe", "grupo", "groupe"],
        "seed": ["seeding", "seednumber"],
        "rating": [
            "elo",
            "elorating",
            "yourrating",
            "rtg",
            "fiderating",
            "fideelo",
            "elofide",
            "rtgi",
            "irtg",
        ],
        "title": _words("fidetitle chesstitle titel titre titulo titolo tit ttl"),
        "fide_id": _words("idfide fideno fidenr fidenumber fidecode codefide yourfideid idnumberfide"),
        "club": _words(
            "clubname yourclub homeclub association federation fed school affiliation "
            "verein verband schule klub clube circolo societa vereniging forening"
        ),
        "members": _words("teammembers membernames roster lineup mitglieder"),
        **MEMBER_COLUMNS,
        "kind": [],
        "adjustment": ["pointsadjustment"],
    },
    required=[("name",), ("first_name", "last_name"), ("members",), ("member_1", "member_2")],
    patterns={"name": TEAM_NAME},
    telltales={"title": {"GM", "IM", "FM", "WGM", "WIM", "WFM"}.__contains__},  # often under no heading
    only_beside={"club": "name"},
)
