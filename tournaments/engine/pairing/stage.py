"""Pairs a stage's next round from the event as it stands."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count

from common.errors import Conflict
from common.text import gettext as _
from tournaments.engine.event import LiveStage
from tournaments.engine.fixtures import round_label
from tournaments.engine.matches import OPEN
from tournaments.engine.pairing.notes import Note
from tournaments.engine.pairing.pairer import Meeting
from tournaments.engine.pairing.players import Pairing, Player
from tournaments.engine.paths import BYE, Berth, Named, Nobody, Occupant, Source, Vacancy
from tournaments.engine.plan import MatchPlan
from tournaments.engine.stages.chain import key_prefix
from tournaments.engine.view import EventView


def field_of(view: EventView, stage: LiveStage, number: int) -> list[Player]:
    """Return those still in, as they stood before this round."""
    earlier = [match for match in view.matches_in(stage) if match.plan.round < number]
    entrants = view.event.entrants()
    for match in (match for match in earlier if match.state.status in OPEN):
        sides = (", " if match.state.entrants[2:] else " v ").join(
            entrants[one].name for one in match.state.entrants
        )
        message = _("Round %(round)d can't start: match %(match)d, %(sides)s, has no result.")
        raise Conflict(message % {"round": number, "match": match.number, "sides": sides}, code="round_open")
    ledger, [members] = view.ledger(stage, earlier), view.members(stage).values()
    holders = view.berths(stage).holders.values() if stage.has_berths else ()
    groups = {holder.entrant: holder.origin[:2] for holder in holders if holder.origin.group}
    return [
        Player.from_ledger(entrant, seed, ledger, entrants[entrant].club, groups.get(entrant))
        for seed, entrant in enumerate(members, 1)
        if entrant not in view.event.leavers
    ]


def field_to_pair(
    view: EventView, stage: LiveStage, number: int, sitting_out: Collection[int]
) -> list[Player]:
    """As `field_of`, or refuse a round that can't be paired."""
    if number > stage.rules.paired_rounds:
        raise Conflict(_("There are no more rounds."), code="not_due")
    if not view.is_filled(stage):
        raise Conflict(_("“%s” is still waiting for its entrants.") % stage.name, code="not_due")
    field = field_of(view, stage, number)
    _check_enough([player for player in field if player.id not in sitting_out], number)
    return field


def pair_round(
    view: EventView,
    stage: LiveStage,
    number: int,
    absent: Collection[int] = (),
    awarded_a_bye: Collection[int] = (),
    *,
    in_haste: bool = False,
) -> list[Meeting]:
    field = field_to_pair(view, stage, number, {*absent, *awarded_a_bye})
    playing = [player for player in field if player.id not in absent and player.id not in awarded_a_bye]
    awarded = [replace(one, met=one.met + Counter([None])) for one in field if one.id in awarded_a_bye]
    sitting_out = [player for player in field if player.id in absent] + awarded
    assert stage.kind.pairer
    pair = stage.kind.pairer.pair_in_haste if in_haste else stage.kind.pairer.pair
    pairings = pair(view, stage, number, playing, sitting_out)
    return [*pairings, *(Pairing(player.id, None, (Note.AWARDED_BYE,)) for player in awarded)]


def mend_round(
    view: EventView,
    stage: LiveStage,
    number: int,
    absent: Collection[int] = (),
    awarded_a_bye: Collection[int] = (),
) -> list[Meeting]:
    """Fit a round that is already made to those who are now in. It needs no earlier result."""
    [members] = view.members(stage).values()
    present = [one for one in members if one not in view.event.leavers and one not in absent]
    playing = [one for one in present if one not in awarded_a_bye]
    _check_enough(playing, number)
    assert stage.kind.seater
    byes = (Pairing(one, None, (Note.AWARDED_BYE,)) for one in present if one in awarded_a_bye)
    return [*stage.kind.seater.mend(view, stage, number, playing), *byes]


def _check_enough(playing: Collection[object], number: int) -> None:
    if len(playing) < 2:
        message = _(
            "Round %d can't start: fewer than two are left to play. Reinstate someone, or finish now."
        )
        raise Conflict(message % number, code="too_few")


def source_for(view: EventView, stage: LiveStage) -> Callable[[Occupant], Source]:
    """Return how a side names an entrant: by their berth, if any, since another may come to hold it."""
    holders = view.berths(stage).holders if stage.has_berths else {}
    berths = {holder.entrant: Berth(number) for number, holder in holders.items()}
    return lambda entrant: Nobody() if isinstance(entrant, Vacancy) else berths.get(entrant) or Named(entrant)


def round_plans(
    view: EventView,
    stage: LiveStage,
    number: int,
    pairings: Sequence[Meeting],
    tables: Iterable[int] | None = None,
) -> list[MatchPlan]:
    assert stage.kind.pairer
    source, at_tables = source_for(view, stage), stage.kind.pairer.numbers_tables(stage.rules)
    return [
        MatchPlan(
            f"{key_prefix(stage.mark)}S{number}-{table}",
            number,
            round_label(number),
            tuple(map(source, pairing.occupants)),
            "",
            notes=pairing.notes,
            table=stage.rules.tables_before + table if at_tables and BYE not in pairing.occupants else None,
            best_of=stage.rules.best_of,
        )
        for table, pairing in zip(tables or count(1), pairings, strict=False)
    ]


def rounds_due(view: EventView) -> list[LiveStage]:
    """Return the stages that have their entrants, no open match, and another round to pair."""
    return [
        stage
        for stage in view.stages
        if stage.kind.pairer and stage.kind.has_more_to_come(view, stage) and not view.is_closed
        if view.is_filled(stage) and not view.event.count_open(1, stage)
    ]
