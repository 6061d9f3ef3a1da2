"""An event's final order: each stage orders those that it took, within its band of places."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from tournaments.engine.event import LiveStage
from tournaments.engine.matches import Status
from tournaments.engine.paths import EntrantId
from tournaments.engine.view import EventView

_Standing: TypeAlias = tuple[float, int]  # a place of the event's, and then a rank within one stage
_NOT_YET_IN: _Standing = (0, 0)
_DISQUALIFIED: _Standing = (float("inf"), 0)


def place_everyone(
    view: EventView, disqualified: Collection[EntrantId] = (), *, by_whole_rounds: bool = False
) -> list[tuple[int, EntrantId]]:
    """Equals share a rank, in seed order. A later stage that never began counts for nothing."""
    entrants = list(view.event.entrants())
    counting = [stage for stage in view.stages if not stage.rules.entry or _has_begun(view, stage)]
    standing = _joining_later(view, entrants)
    for index, stage in enumerate(counting):
        band = places_of(stage.rules.band) or range(1, len(entrants) + 1)
        taken = {place for later in counting[index + 1 :] for place in places_of(later.rules.band)}
        bands_of_holders = {
            holder.entrant: later.rules.band
            for later in counting[index + 1 :]
            if later.has_berths
            for holder in view.berths(later).holders.values()
        }
        above = free = 0
        for rank, level in enumerate(stage.kind.order(view, stage, by_whole_rounds=by_whole_rounds)):
            # Whoever stays behind comes after all who went on, even if they were passed over from the top.
            free = max(free, above)
            if bands := {bands_of_holders[one] for one in level if one in bands_of_holders}:
                theirs = {place for own in bands for place in places_of(own)}
                free = next((at for at in range(free, len(band)) if band[at] in theirs), free)
            while free < len(band) and band[free] in taken:
                free += 1
            standing |= dict.fromkeys(level, (band[free] if free < len(band) else band[-1] + 0.5, rank))
            above += len(level)
    standing |= {entrant: _DISQUALIFIED for entrant in disqualified if entrant in standing}

    placings: list[tuple[int, EntrantId]] = []
    placed = sorted((entrant for entrant in entrants if entrant in standing), key=standing.__getitem__)
    for position, entrant in enumerate(placed, 1):
        is_level = placings and standing[placings[-1][1]] == standing[entrant]
        placings.append((placings[-1][0] if is_level else position, entrant))
    return placings


def places_of(band: Sequence[tuple[int, int]]) -> list[int]:
    return [place for first, last in band for place in range(first, last + 1)]


def _has_begun(view: EventView, stage: LiveStage) -> bool:
    return any(match.state.status is Status.DONE for match in view.matches_in(stage))


def _joining_later(view: EventView, entrants: Sequence[EntrantId]) -> dict[EntrantId, _Standing]:
    """Until their stage counts they are on top, but for any who have left, who come after its others."""
    return {
        entrant: (stage.rules.band[-1][1] + 0.5, 0) if entrant in view.event.leavers else _NOT_YET_IN
        for stage in view.stages
        for intake in (stage.rules.entry.intakes if stage.rules.entry else ())
        if intake.stage is None
        for entrant in entrants[intake.first - 1 : intake.last]
    }
