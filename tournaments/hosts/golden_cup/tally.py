"""Fame, from the results at a table or from the refereed game."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import StrictBool

from games.core.packs import whole
from games.golden_cup.effects import LEVELS, Level
from games.golden_cup.fame import Entry, Fame, is_won_outright
from games.golden_cup.state import FINAL, State
from tournaments.engine.matches import LiveMatch, Status
from tournaments.hosts.base import HostedEvent
from tournaments.hosts.circuit.tally import (
    TOTAL,
    Tally,
    counted,
    in_the_rounds,
    players_in,
    ranked,
    refereed_tally,
    rounds_are_over,
    uncounted,
)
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


def at_a_table(hosted: HostedEvent, automa_scout: Level) -> Tally:
    fames, details, totals = {}, {}, counted(hosted, TOTAL)
    for entrant in ranked(hosted):
        fame, scout = Fame(), automa_scout if entrant.kind == Entrant.Kind.AUTOMA else LEVELS[0]
        for match in in_the_rounds(hosted):
            if entrant.pk in match.state.entrants and match.state.status is Status.DONE:
                scout = _enter(fame, match, match.state.occupants.index(entrant.pk), scout)
        if entrant.pk in totals:
            fame.entries.append(Entry(None, _("As counted at the table"), totals[entrant.pk] - fame.total))
        fames[entrant.pk], details[entrant.pk] = fame.total, {"scout": scout, "ledger": fame.lines()}
    for pk, facts in hosted.facts.items():
        if TRACK in facts:
            details[pk] = details.get(pk, {}) | {TRACK: facts[TRACK]}
    is_final = rounds_are_over(hosted) and not uncounted(hosted)
    all_played = all(match.state.status is Status.DONE for match in in_the_rounds(hosted))
    lead = len(fames) == 2 and is_won_outright(len(players_in(hosted)), fames.values())
    counts = {name: counted(hosted, name) for name in COUNTS}
    return Tally(fames, details, counts, is_final, is_final and all_played and lead, bool(uncounted(hosted)))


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


def refereed(hosted: HostedEvent, state: State) -> Tally:
    ids = [entrant.pk for entrant in hosted.entrants]
    players = {ids[index]: state.players[index] for index in state.ranked}
    counts = {
        name: {ids[index]: state.counts(index)[place] for index in state.ranked if state.round == FINAL}
        for place, name in enumerate(COUNTS, 1)
    }
    fames = {pk: player.fame.total for pk, player in players.items()}
    details = {pk: {"scout": player.scout, "ledger": player.fame.lines()} for pk, player in players.items()}
    return refereed_tally(hosted, fames, details, counts)
