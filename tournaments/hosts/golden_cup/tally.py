"""Fame, from the results at a table or from the refereed game."""

from collections.abc import Mapping
from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import StrictBool

from games.core.packs import whole
from games.golden_cup.effects import LEVELS, Level
from games.golden_cup.fame import Entry, Fame, is_won_outright
from games.golden_cup.state import FINAL, State
from tournaments.engine.resolver import LiveMatch, Status
from tournaments.hosts.base import Situation
from tournaments.hosts.circuit.host import Tally, in_the_rounds, players_in, ranked, rounds_are_over
from tournaments.hosts.details import Shape
from tournaments.hosts.golden_cup.lineups import Lineup
from tournaments.models import Entrant

COUNTS = ("champions", "gold", "silver")
TRACK = "track"  # the fact that holds the tokens which join the Automa in each round


class Details(Shape):
    scout: Level | None = None
    fame: Annotated[int, whole(-99, 99)] | None = None  # from effects and base Champions
    lineup: Lineup | None = None  # if a worker played it
    house_numbers: StrictBool | None = None


def at_a_table(
    situation: Situation,
    automa_scout: Level,
    totals: Mapping[int, int],
    counts: Mapping[str, Mapping[int, int]],
) -> Tally:
    fames, details = {}, {}
    for entrant in ranked(situation):
        fame, scout = Fame(), automa_scout if entrant.kind == Entrant.Kind.AUTOMA else LEVELS[0]
        for match in in_the_rounds(situation):
            if entrant.pk in match.state.entrants and match.state.status is Status.DONE:
                scout = _enter(fame, match, match.state.occupants.index(entrant.pk), scout)
        if entrant.pk in totals:
            fame.entries.append(Entry(None, _("As counted at the table"), totals[entrant.pk] - fame.total))
        fames[entrant.pk], details[entrant.pk] = fame.total, {"scout": scout, "ledger": fame.lines()}
    for pk, facts in situation.facts.items():
        if TRACK in facts:
            details[pk] = details.get(pk, {}) | {TRACK: facts[TRACK]}
    uncounted = [entrant for entrant in players_in(situation) if entrant.pk in fames.keys() - totals.keys()]
    is_final = rounds_are_over(situation) and (not uncounted or len(fames) < 2)
    outright = is_final and len(fames) == 2 and is_won_outright(len(players_in(situation)), fames.values())
    table = {"points_estimated": bool(uncounted), "points_hidden": False}
    return Tally(fames, details, is_final, counts, is_won_outright=outright, table=table)


def _enter(fame: Fame, match: LiveMatch, side: int, scout: Level) -> Level:
    """Returns the Scout level, which is remembered."""
    assert match.state.outcome
    scoreline, number = match.state.outcome.scoreline, match.plan.round
    own, other = scoreline.lines[side], scoreline.lines[1 - side]
    if "scout" in own.details:
        scout = own.details["scout"]
    fame.add(number, _("Effects and base Champions"), own.details.get("fame", 0))
    if not scoreline.forfeited:
        fame.add_result(number, scout, own.score or 0, other.score or 0)
    elif not own.forfeit:
        fame.add_walkover(number, scout)
    return scout


def refereed(situation: Situation, state: State) -> Tally:
    ids = [entrant.pk for entrant in situation.entrants]
    players = {ids[index]: state.players[index] for index in state.ranked}
    is_final = state.round == FINAL and rounds_are_over(situation)
    counts = {
        name: {ids[index]: state.standing(index)[place] for index in state.ranked if is_final}
        for place, name in enumerate(COUNTS, 1)
    }
    return Tally(
        {pk: player.fame.total for pk, player in players.items()},
        {pk: {"scout": player.scout, "ledger": player.fame.lines()} for pk, player in players.items()},
        is_final,
        counts,
        lots={ids[index]: place for index, place in state.lots.items()},
        is_won_outright=is_final and not state.finalists,
        table={"points_estimated": False, "points_hidden": False},
    )
