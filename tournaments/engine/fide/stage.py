"""Reads a stage of an event as a chess tournament."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tournaments.engine.event import LiveStage
from tournaments.engine.fide.values import ABSENT, Colour, Competitor, Game, Result, Tournament
from tournaments.engine.matches import LiveMatch, MatchState, Status
from tournaments.engine.pairing.notes import Note
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import StageRules
from tournaments.engine.view import EventView


def follows_fide(rules: StageRules) -> bool:
    return rules.sport is not None and rules.sport.is_chess and rules.places is None


def tournament_of(
    view: EventView, stage: LiveStage, matches: Sequence[LiveMatch] | None = None, group: str | None = None
) -> Tournament:
    """Return a stage that has tables, or one group of it. Start ranks follow its seeds, group by group.

    It has all the stage's matches unless given some. Any that were struck or called off are absences.
    """
    assert stage.rules.table, "only a stage with tables has rounds of a tournament"
    groups = None if group is None else [group]
    members = [entrant for own in view.members(stage, groups).values() for entrant in own]
    matches = view.matches_in(stage, groups) if matches is None else matches
    sheet = _Sheet(members)
    for state in view.carried(stage):
        sheet.enter(state, 1)
    carried = sheet.rounds
    counted = {id(state) for state in stage.kind.counted(view, stage, matches)[0]}
    matches = [match for match in matches if id(match.state) in counted]
    for match in matches:
        sheet.enter(match.state, carried + match.plan.round, Note.AWARDED_BYE in match.plan.notes)
    for entrant, number in stage.kind.half_byes(view, stage, matches):
        sheet.games[entrant].setdefault(carried + number, Game(Result.HALF_BYE))
    adjustments, numbers = view.event.adjustments(stage), range(1, sheet.rounds + 1)
    players = tuple(
        Competitor(one, tuple([sheet.games[one].get(n, ABSENT) for n in numbers]), adjustments.get(one, 0))
        for one in members
    )
    rounds = max(sheet.rounds, carried + stage.rules.paired_rounds)
    return Tournament(players, rounds, stage.rules.table.points, stage.kind.pairer is not None, carried)


class _Sheet:
    """Each player's games, by round."""

    def __init__(self, members: Sequence[EntrantId]) -> None:
        self._ranks = {entrant: rank for rank, entrant in enumerate(members, 1)}
        self.games: dict[EntrantId, dict[int, Game]] = defaultdict(dict)
        self.rounds = 0

    def enter(self, state: MatchState, number: int, is_awarded: bool = False) -> None:
        """It goes into a later round if either has a game in this one, as a round robin allows."""
        entrants = state.entrants
        if state.status is Status.CANCELLED or not all(one in self._ranks for one in entrants):
            return
        first, last = self.games[entrants[0]], self.games[entrants[-1]]
        while number in first or number in last:
            number += 1
        self.rounds = max(self.rounds, number)
        if state.status is Status.BYE:
            first[number] = Game(Result.AWARDED_BYE if is_awarded else Result.PAIRING_BYE)
        else:
            white, black = _results(state)
            first[number] = Game(white, self._ranks[entrants[1]], Colour.WHITE)
            last[number] = Game(black, self._ranks[entrants[0]], Colour.BLACK)


def _results(state: MatchState) -> Iterator[Result]:
    outcome = state.outcome
    for side, entrant in enumerate(state.entrants):
        if outcome is None:
            yield Result.PENDING
        elif outcome.scoreline.forfeited:
            yield Result.FORFEIT_LOSS if outcome.scoreline.lines[side].forfeit else Result.FORFEIT_WIN
        elif state.winner is None:
            yield Result.DRAW
        else:
            yield Result.WIN if state.winner == entrant else Result.LOSS
