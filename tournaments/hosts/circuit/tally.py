"""Who is who in a game with tiles, and how far it has got."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from common.errors import Conflict
from games.core.circuit import Circuit
from tournaments.engine.matches import LiveMatch, Status
from tournaments.hosts.base import Document, HostedEvent
from tournaments.models import Entrant

TILE = "tile"  # the fact that says which a player has drawn at the table
TOTAL = "total"  # and the one for their points, as counted there


@dataclass(frozen=True, slots=True)
class Tally:
    """A game's public reckoning, by entrant."""

    points: Mapping[int, int]
    details: Mapping[int, Document]
    tiebreaks: Mapping[str, Mapping[int, int]]  # as far as they are known
    is_final: bool  # nothing is left to play or to count
    is_won_outright: bool
    is_estimated: bool = False
    is_partly_hidden: bool = False
    lots: Mapping[int, int] = field(default_factory=dict)
    awaits_the_stand_ins_total: bool = False


def refereed_tally(
    hosted: HostedEvent,
    points: Mapping[int, int],
    details: Mapping[int, Document],
    tiebreaks: Mapping[str, Mapping[int, int]],
    *,
    is_partly_hidden: bool = False,
) -> Tally:
    state: Circuit = hosted.state
    return Tally(
        points,
        details,
        tiebreaks,
        is_final=state.over or bool(state.finalists),
        is_won_outright=state.over and not state.finalists,
        is_partly_hidden=is_partly_hidden,
        lots={hosted.entrants[index].pk: place for index, place in state.lots.items()},
    )


def in_the_rounds(hosted: HostedEvent) -> list[LiveMatch]:
    return [match for match in hosted.matches if match.plan.group is not None]


def rounds_are_over(hosted: HostedEvent) -> bool:
    """Those that a winning lead has called off aren't, since a correction may bring them back."""
    return hosted.closed or all(match.state.status is Status.DONE for match in in_the_rounds(hosted))


def counted(hosted: HostedEvent, name: str) -> dict[int, int]:
    """A count from the table holds only while no round is open."""
    facts = hosted.facts if rounds_are_over(hosted) else {}
    return {entrant: known[name] for entrant, known in facts.items() if name in known}


def uncounted(hosted: HostedEvent, *, stand_in_too: bool = False) -> list[Entrant]:
    """Those whose totals the final waits for. With no rival left, nobody's matters."""
    in_the_table, totals = ranked(hosted), counted(hosted, TOTAL)
    players = [entrant for entrant in in_the_table if stand_in_too or entrant.kind != Entrant.Kind.AUTOMA]
    return [entrant for entrant in players if entrant.pk not in totals and in_the_table[1:]]


def players_in(hosted: HostedEvent) -> list[Entrant]:
    return [entrant for entrant in hosted.entrants if entrant.kind != Entrant.Kind.AUTOMA]


def stand_in_of(hosted: HostedEvent) -> Entrant | None:
    return next((entrant for entrant in hosted.entrants if entrant.kind == Entrant.Kind.AUTOMA), None)


def ranked(hosted: HostedEvent) -> list[Entrant]:
    """The stand-in counts only in solo play, and a leaver only if they were in the final."""
    if hosted.state:
        return [hosted.entrants[index] for index in sorted(hosted.state.best_first())]
    players = players_in(hosted)
    return [entrant for entrant in (players if players[1:] else hosted.entrants) if not entrant.passed_over]


def against_the_stand_in(hosted: HostedEvent, match: LiveMatch) -> tuple[int, Entrant, Entrant]:
    """The player's side, the player and the stand-in."""
    stand_in = stand_in_of(hosted)
    if stand_in is None or stand_in.pk not in match.state.entrants:
        message = _("Match %d is between two players. A worker plays only the stand-in's matches.")
        raise Conflict(message % match.number, code="no_stand_in")
    side = int(match.state.entrants[0] == stand_in.pk)
    return side, next(e for e in hosted.entrants if e.pk == match.state.entrants[side]), stand_in
