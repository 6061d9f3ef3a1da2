"""Turns a chess tournament's TRF into entrants, options and the rows of a results file."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from common.options import without_nulls
from tournaments.board.sports import sport_of_event
from tournaments.engine.fide.trf.reading import line_fault, read_trf
from tournaments.engine.fide.trf.report import Player
from tournaments.engine.fide.values import ABSENT, USUAL_POINTS, WINS, Colour, Result, worth
from tournaments.engine.fixtures import all_play_all, check_match_count, completed, with_rounds
from tournaments.engine.formats import round_robin, swiss
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.plan import Fixture
from tournaments.engine.scores import Line, Scoreline
from tournaments.engine.scoring.chess import DRAW
from tournaments.engine.sports import SPORTS
from tournaments.exchange.entrant_list import ListedEntrant
from tournaments.exchange.file_matches import FIELD, FileBye, FileMatch, ResultsFile
from tournaments.exchange.reading.byes import Worth, is_a_bye
from tournaments.exchange.reading.faults import refuse_rows
from tournaments.exchange.reading.limits import MAX_SHEET_BYTES
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.hosts.catalogue import find_format
from tournaments.services.events.setup import checked_entrant

_START = 20_000  # bytes, in which a TRF shows what it is
_PLAYER = re.compile(rb"(?:^|[\r\n]|\xbf|\xfe) *001 [ 0-9]{3}[0-9] [^\r\n]{40}")
_RECORD = re.compile(rb"(?:^|[\r\n]|\xbf|\xfe)(?:0[01][12]|0[2-9]2) ")
_CHESS = next(name for name, sport in SPORTS.items() if sport.rules.is_chess)
_PLAYED = {Result.WIN: Scoreline.of(1, 0), Result.DRAW: DRAW, Result.LOSS: Scoreline.of(0, 1)}
_MOST_NAMED = 10


def is_a_trf(source: Source) -> bool:
    """By what it holds. Its name counts only where the players' lines are damaged or missing."""
    start = source.content[:_START].replace(b"\0", b"")
    is_so_named = source.name.lower().endswith((".trf", ".trfx"))
    return not start.startswith(b"PK") and bool(
        _PLAYER.search(start) or (is_so_named and _RECORD.search(start))
    )


class TrfFile:
    def __init__(self, source: Source, reading: Reading) -> None:
        source.check_size(MAX_SHEET_BYTES)
        if reading.has_choices:
            raise source.refusal(_("A TRF has no columns, sheets or dates to choose."))
        self._notices, self._numbers = reading.notices, count(1)
        if source.encoding == "cp1252":
            self._notices.append(
                _("The file was read as Windows-1252. If names look wrong, save it as UTF-8.")
            )
        self._report = report = read_trf(source.text(), self._notices)
        self._players = {player.number: player for player in report.players}
        self.rounds_paired = report.rounds_paired
        self.name = report.name[:MAX_NAME_LENGTH] if report.name.isprintable() else ""
        self._meetings = Counter(
            (player.number, game.opponent)
            for player in report.players
            for game in player.games.values()
            if player.number < game.opponent
        )
        check_match_count(self._meetings.total())
        self.entrants = self._listed()

    # The event

    @property
    def usual_format(self) -> str:
        """A file that doesn't say is a round robin if everyone has met everyone."""
        is_swiss, size = self._report.is_swiss, len(self._players)
        if is_swiss is None:
            is_swiss = len(self._meetings) < size * (size - 1) // 2 or self._has_byes_that_score()
        return swiss.FORMAT.name if is_swiss else round_robin.FORMAT.name

    def _has_byes_that_score(self) -> bool:
        games = (game for player in self._report.players for game in player.games.values())
        return any(worth(game.result, USUAL_POINTS) for game in games if not game.opponent)

    def options(self, format_name: str, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return the given options, and whichever others the file states."""
        report, given, event_format = self._report, without_nulls(given), find_format(format_name)
        chosen = event_format.read_sport(given).sport
        if not event_format.takes_a_sport or (event_format.kind and event_format.kind.takes_tables):
            raise BadInput(
                {"format": _("This is a TRF, which is a chess file. Choose swiss or round-robin.")}
            )
        if chosen and not SPORTS[chosen].rules.is_chess:
            message = _("This is a TRF, which is a chess file, and the sport chosen is %s. Choose chess.")
            raise BadInput({"options.sport": message % chosen})
        stated: dict[str, Any] = {}
        # A Swiss can't be planned with more, but takes them from its games.
        if self._is_paired(format_name) and 0 < self._rounds <= self._rounds_in_a_leg:
            stated["rounds"] = self._rounds
        if report.points != USUAL_POINTS:
            stated["points"] = [float(f"{points:g}") for points in report.points]
        if report.ranking and tuple(report.ranking) != _usual_ranking():
            stated["ranking"] = list(report.ranking)
        if not self._is_paired(format_name) and self._legs > 1:
            stated["legs"] = self._legs
        options = event_format.with_implied(given, stated) | {"sport": chosen or _CHESS}
        if taken := [name for name in ("points", "ranking") if name in options and name not in given]:
            listed = "; ".join(f"{name}={','.join(map(str, options[name]))}" for name in taken)
            self._notices.append(_("These options were taken from the file: %s.") % listed)
        return options

    def _is_paired(self, format_name: str) -> bool:
        return bool((kind := find_format(format_name).kind) and kind.pairer)

    @property
    def _rounds_in_a_leg(self) -> int:
        return max(1, len(self._players) - 1 + len(self._players) % 2)

    @property
    def _rounds(self) -> int:
        """A bye that is asked for shows that there is such a round. An absence may only fill a cell."""
        games = (one for player in self._report.players for one in player.games.items())
        asked = max((number for number, game in games if game.result is not Result.ABSENCE), default=0)
        return max(self.rounds_paired, min(self._report.rounds or asked, self._rounds_in_a_leg))

    @property
    def _legs(self) -> int:
        return max(1, self._report.rounds // self._rounds_in_a_leg, *self._meetings.values())

    # Entrants

    def _listed(self) -> list[ListedEntrant]:
        listed, faults, taken = [], [], set[str]()
        for player in self._report.players:
            player.name = given = player.name if name_key(player.name) else f"Player {player.number}"
            while name_key(player.name) in taken:
                player.name += f" ({player.number})"
            if player.name != given:
                message = _("An earlier player has the same name, so this one is “%s”.") % player.name
                self._notices.append(line_fault(player.line, message))
            taken.add(name_key(player.name))
            entrant = NewEntrant(
                player.name,
                rating=player.rating,
                club=player.club,
                title=player.title,
                fide_id=player.fide_id,
            )
            try:
                adjustment = Decimal(f"{player.adjustment:.2f}")
                listed.append(ListedEntrant(player.line, checked_entrant(entrant), player.number, adjustment))
            except BadInput as refusal:
                faults.append(line_fault(player.line, refusal.detail))
        refuse_rows(FIELD, faults)
        return listed

    def _has_left(self, player: Player, rounds: int) -> bool:
        """A TRF has no mark for it. Their cells stop, or they are absent from all the rounds to come."""
        paired, games = self.rounds_paired, player.games
        if any(game.result is Result.PENDING for game in games.values()):
            return False
        coming = [games.get(number) for number in range(paired + 1, rounds + 1)]
        has_stopped = 0 < max(games, default=0) < paired
        is_a_dummy = bool(coming) and is_a_bye(name_key(player.name))
        return player.has_left or has_stopped or is_a_dummy or (len(coming) > 1 and set(coming) == {ABSENT})

    # Rows

    def results(self, format_name: str, options: Mapping[str, Any]) -> ResultsFile:
        """For a new event. They include who has left, and a round robin's rounds to come."""
        is_paired = self._is_paired(format_name)
        rounds = (is_paired and find_format(format_name).read_options(options).rounds) or self.rounds_paired
        gone = [one for one in self._report.players if is_paired and self._has_left(one, rounds)]
        found = self._as_listed(rounds, {player.number for player in gone})
        found.matches[0].leavers = tuple(player.name for player in gone)
        if is_paired and rounds > self.rounds_paired:
            self._tell_who_plays_on(gone)
        elif format_name == round_robin.FORMAT.name and not self._report.is_swiss:
            found.matches.extend(self._games_to_come())
        if found.skipped and format_name == round_robin.FORMAT.name:
            self._notices.append(_("The file gives points for byes, and a round robin gives none."))
            found.skipped.clear()
        return found

    def results_for(self, options: Mapping[str, Any]) -> ResultsFile:
        """For an event that is running."""
        if not sport_of_event(options).rules.is_chess:
            raise BadInput(
                {FIELD: _("This is a TRF, which is a chess file, and this event is not of chess.")}
            )
        return self._as_listed(self.rounds_paired, self._players.keys())

    def _as_listed(self, rounds: int, left: Collection[int]) -> ResultsFile:
        """Those who have `left` are not absent from the rounds after their last."""
        players = self._report.players
        matches = list(self._games())
        byes = [bye for one in players for bye in self._byes(one, rounds, has_left=one.number in left)]
        return ResultsFile(matches, [], byes, [bye.listed for bye in byes if bye.worth is not Worth.NOTHING])

    def _row(self, number: int, player: Player, other: str, scoreline: Scoreline | None = None) -> FileMatch:
        names = player.name, other
        return FileMatch(
            next(self._numbers), names, scoreline, "", number, None, False, None, line=player.line
        )

    def _games(self) -> Iterator[FileMatch]:
        """A TRF has no board numbers, so the leaders come first."""
        scores = dict.fromkeys(self._players, 0.0)
        for number in range(1, self.rounds_paired + 1):
            games = {rank: one.games.get(number, ABSENT) for rank, one in self._players.items()}
            pairs = [(rank, game.opponent) for rank, game in games.items() if game.colour is Colour.WHITE]
            pairs.sort(key=lambda pair: (sorted(-scores[rank] for rank in pair), min(pair)))
            for white, black in pairs:
                results = games[white].result, games[black].result
                forfeits = tuple(Line(forfeit=result is Result.FORFEIT_LOSS) for result in results)
                scoreline = Scoreline(forfeits) if Result.FORFEIT_LOSS in results else _PLAYED.get(results[0])
                yield self._row(number, self._players[white], self._players[black].name, scoreline)
            for rank, game in games.items():
                scores[rank] += worth(game.result, self._report.points)

    def _byes(self, player: Player, rounds: int, *, has_left: bool) -> Iterator[FileBye]:
        present = [number for number, game in player.games.items() if game != ABSENT]
        last = min(rounds, max(present, default=0)) if has_left else rounds
        for number in range(1, last + 1):
            game = player.games.get(number, ABSENT if number <= self.rounds_paired else None)
            if game and not game.opponent:
                value = Worth.DRAW if game.result is Result.HALF_BYE else Worth.NOTHING
                yield FileBye(
                    self._row(number, player, _("Bye")),
                    player.name,
                    number,
                    Worth.WIN if game.result in WINS else value,
                    is_requested=game.result is not Result.PAIRING_BYE or number > self.rounds_paired,
                )

    def _games_to_come(self) -> Iterator[FileMatch]:
        """Those of the Berger tables, if the games so far follow them."""
        if self.rounds_paired >= self._legs * self._rounds_in_a_leg:
            return
        ranks, size, sport = list(self._players), len(self._players), SPORTS[_CHESS].rules
        check_match_count(self._legs * size * (size - 1) // 2)
        given = [
            Fixture("", rank, game.opponent, number)
            for rank, player in self._players.items()
            for number, game in player.games.items()
            if game.colour is Colour.WHITE
        ]
        met = {(one.round, frozenset((one.home, one.away))) for one in given}
        tables = {
            (one.round, frozenset((one.home, one.away))): one
            for one in all_play_all(ranks, self._legs, sport)
        }
        if met <= tables.keys():
            rest = [fixture for key, fixture in tables.items() if key not in met]
        else:
            rest = with_rounds(
                completed(given, ranks, self._legs, sport)[len(given) :], self.rounds_paired + 1
            )
        for fixture in rest:
            yield self._row(fixture.round or 1, self._players[fixture.home], self._players[fixture.away].name)

    def _tell_who_plays_on(self, gone: list[Player]) -> None:
        left, paired = {player.number for player in gone}, self.rounds_paired
        missed = [
            player
            for player in self._report.players
            if player.number not in left and player.games.get(paired, ABSENT) == ABSENT
            if paired + 1 not in player.games
        ]
        if gone:
            self._notices.append(
                _("These have left, and won't be paired unless reinstated: %s.") % _names(gone)
            )
        if missed:
            message = _("These missed round %(round)d, and will be paired unless withdrawn: %(names)s.")
            self._notices.append(message % {"round": paired, "names": _names(missed)})


def _usual_ranking() -> tuple[str, ...]:
    return swiss.FORMAT.read_options({"sport": _CHESS}).ranking.criteria


def _names(players: list[Player]) -> str:
    return "; ".join([player.name for player in players[:_MOST_NAMED]] + ["…"] * (len(players) > _MOST_NAMED))
