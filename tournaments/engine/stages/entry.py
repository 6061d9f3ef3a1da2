"""Puts the entrants that a stage takes into its berths."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from tournaments.engine.event import Berths, LiveStage, Qualifier
from tournaments.engine.paths import Berth, EntrantId, Source
from tournaments.engine.rules import Lot
from tournaments.engine.stages.apart import Sitter, kept_apart
from tournaments.engine.view import EventView


def filled(view: EventView, stage: LiveStage) -> Berths:
    """Return the stage's berths as its sources now stand. The same qualifiers keep the same berths."""
    entry, berths = stage.rules.entry, view.berths(stage)
    assert entry
    if (taken := view.qualifiers(stage)) is None:
        return replace(berths, are_known=False)
    if stage.kind.holds_pods and (taken := _made_up(view, stage, taken)) is None:
        return replace(berths, are_known=False)
    if entry.by_record:
        taken = list(filter(None, taken))
    seeded = [one._replace(seed=seed) for seed, one in enumerate(taken[: len(berths.plans)], 1) if one]
    if entry.lots:
        holders = {_by_lot(one.seed, stage): one for one in seeded}
    elif set(seeded) == set(berths.holders.values()):
        holders = dict(berths.holders)
    elif stage.kind.pairer:
        holders = _where_they_were(seeded, berths)
    elif entry.by_record:
        holders = _apart(view, stage, seeded)
    else:
        holders = {one.seed: one for one in seeded}
    return Berths(berths.plans, holders, are_known=True)


def _made_up(
    view: EventView, stage: LiveStage, taken: Sequence[Qualifier | None]
) -> list[Qualifier | None] | None:
    """A game has no empty seats, so leavers make up the number, and then the best of those who are out."""
    berths, found = view.berths(stage), list(filter(None, taken))
    if len(found) < len(berths.plans):
        spare = dict.fromkeys([*sorted(view.event.departed()), *_out_on_the_way_to(view, stage)])
        for one in found:
            spare.pop(one.entrant, None)
        seated = {holder.entrant for holder in berths.holders.values()}
        in_order = sorted(spare, key=lambda one: one not in seated)  # or the next to leave would unseat them
        empty = berths.plans[len(found) :]
        found += [Qualifier(one, plan.expected) for one, plan in zip(in_order, empty, strict=False)]
    return [*found] if len(found) >= len(berths.plans) else None


def _out_on_the_way_to(view: EventView, stage: LiveStage) -> Iterator[EntrantId]:
    """Yield those whom the stages that feed it send nowhere, such as both sides of a double forfeit."""
    for source in (
        view.stages[at] for at in reversed(stage.rules.entry.sources if stage.rules.entry else ())
    ):
        sent_on = [
            source.kind.qualifiers(view, source, intake, by_record=False)
            for _later, intake in view.takers_from(source)
        ]
        if None not in sent_on:
            gone_on = {one.entrant for some in sent_on for one in some or () if one}
            levels = source.kind.order(view, source, by_whole_rounds=False)
            yield from (one for level in levels for one in level if one not in gone_on)
        yield from _out_on_the_way_to(view, source)


def _by_lot(seed: int, stage: LiveStage) -> int:
    assert stage.rules.entry
    pair, is_second = divmod(seed - 1, 2)
    return 2 * pair + 1 + (is_second ^ stage.rules.entry.lots[pair].swapped)


def lot_for_upper_half(seed: int, by: Literal["lots", "organiser", "file"]) -> tuple[int, Lot]:
    """Return the index of this seed's lot, and the lot that puts them there."""
    pair, is_second = divmod(seed - 1, 2)
    # A bracket's upper half has seeds 1, 4, 5, 8, 9 and on.
    return pair, Lot(swapped=is_second != pair % 2, by=by)


def _where_they_were(seeded: Sequence[Qualifier], berths: Berths) -> dict[int, Qualifier]:
    """Rounds that were paired are facts, so a newcomer takes the pairings of whoever they replace."""
    held = {holder.entrant: number for number, holder in berths.holders.items()}
    holders = {held[one.entrant]: one for one in seeded if one.entrant in held}
    numbers = [*sorted(berths.holders), *range(1, len(berths.plans) + 1)]
    free = (number for number in numbers if number not in holders)
    for one in (one for one in seeded if one.entrant not in held):
        holders[next(free)] = one
    return holders


def _apart(view: EventView, stage: LiveStage, seeded: Sequence[Qualifier]) -> dict[int, Qualifier]:
    """Those of one place may trade seats. Those of one table trade only as the kind's seeding allows."""
    plans, entrants = view.berths(stage).plans, view.event.entrants()
    groups: dict[Source, str] = {Berth(number): plan.group or "" for number, plan in enumerate(plans, 1)}
    seats = list(stage.kind.seats([match.plan for match in view.matches_in(stage)], groups).values())
    sharing = Counter((one.origin.stage, one.origin.first) for one in seeded)
    sitters = []
    for one, seat in zip(seeded, seats, strict=False):
        source, group, place, _last = one.origin
        equals = (
            (source, place, seat.has_a_bye) if group and sharing[source, place] > 1 else (source, seat.band)
        )
        sitters.append(Sitter(equals, (source, group) if group else None, entrants[one.entrant].club))
    return {seat + 1: one for seat, one in zip(kept_apart(sitters, seats), seeded, strict=True)}
