"""Stores new matches in bulk, and gives new entrants to sides that name theirs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from django.db.models import Max

from tournaments.engine.advancing import first_state
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import LiveMatch
from tournaments.engine.paths import MatchSource, Source
from tournaments.engine.plan import MatchPlan
from tournaments.models import BracketPath, Group, Match, Round, Side
from tournaments.services.change import Change
from tournaments.services.results.saving import side_columns, simulate_if_unmanned
from tournaments.services.scheduling.calendar_entries import revisions_to_start_from
from tournaments.store.inserting import insert_rows
from tournaments.store.matches import StoredMatch
from tournaments.store.queries import entrants_with
from tournaments.store.sources import path_columns

FIRST_VERSION = 1
_NO_PATH = dict.fromkeys(("number", "entrant_id", "from_match_id", "from_group_id", "group_names"))


def add_matches(
    change: Change, stage: LiveStage, plans: Sequence[MatchPlan], kept: Mapping[int, int] | None = None
) -> None:
    """Add matches to a stage's tables. `kept` has, by index, the numbers that some take over."""
    view, kept = change.view(), kept or {}
    free = (number for number in free_numbers(change, stage) if number not in kept.values())
    numbers = (kept.get(index) or next(free) for index in range(len(plans)))
    states = (first_state(view, stage, plan) for plan in plans)
    added = [LiveMatch(*parts, stage.position) for parts in zip(plans, numbers, states, strict=False)]
    store_matches(change, stage, added)


def free_numbers(change: Change, stage: LiveStage) -> Iterator[int]:
    """Yield numbers for more matches. Late entries can use up those kept free ahead of the next stage's."""
    matches = change.event.matches
    so_far = matches.filter(round__stage__position__lte=stage.position) if change.stages[1:] else matches
    last = so_far.aggregate(last=Max("number", default=0))["last"]
    taken = set(matches.filter(number__gt=last).values_list("number", flat=True))
    return (number for number in count(last + 1) if number not in taken)


def store_matches(change: Change, stage: LiveStage, matches: Sequence[LiveMatch]) -> None:
    """They have no results yet."""
    ids = insert_matches(change, stage, matches)
    playing = {entrant for match in matches for entrant in match.state.entrants}
    change.due_a_game.update(playing)
    entrants = {entrant.pk: entrant for entrant in entrants_with(playing)}
    for match, pk in ids.items():
        simulate_if_unmanned(change, pk, FIRST_VERSION, match.state, entrants)


def insert_matches(
    change: Change,
    stage: LiveStage,
    matches: Sequence[LiveMatch],
    entrant_id: Callable[[Any], int | None] = lambda entrant: entrant,
    more_columns: Callable[[LiveMatch], Mapping[str, Any]] = lambda match: {},
) -> dict[LiveMatch, int]:
    """Store them with their rounds, sides and paths, and return their ids.

    `entrant_id` is for matches that were worked out before their entrants were stored.
    """
    row, entry = change.stage_rows[stage.position], stage.rules.entry
    round_ids = dict(row.rounds.values_list("number", "id"))
    numbers = sorted({match.plan.round for match in matches} - round_ids.keys())
    new_rounds = insert_rows(Round, ({"stage_id": row.pk, "number": number} for number in numbers))
    round_ids.update(zip(numbers, new_rounds, strict=True))
    # A table's matches are in its own groups, and a bracket's sides name those of the stage before.
    with_groups = row if stage.rules.table or not entry else change.stage_rows[entry.sources[0]]
    group_ids = dict(Group.objects.filter(stage=with_groups).values_list("name", "id"))
    revisions = revisions_to_start_from(change.event)
    match_rows = (
        {
            "event_id": row.event_id,
            "round_id": round_ids[plan.round],
            "group_id": None if plan.group is None else group_ids[plan.group],
            "key": plan.key,
            "number": match.number,
            "label": plan.label,
            "bracket": plan.bracket or "",
            "pool": plan.pool or "",
            "best_of": plan.best_of,
            "leg": plan.leg,
            "notes": plan.notes,
            "table": plan.table,
            "assured_place": plan.assured_place,
            "revisions": revisions.get(plan.key, 0),
            "status": match.state.status.value,
            "winner_id": entrant_id(match.state.winner),
            "first_leg": match.state.first_leg,
            **more_columns(match),
        }
        for match in matches
        for plan in [match.plan]
    )
    ids = dict(zip(matches, insert_rows(Match, match_rows), strict=True))
    by_key = {match.plan.key: pk for match, pk in ids.items()}
    sources = [source for match in matches for source in match.plan.sources]
    if any(isinstance(source, MatchSource) and source.match not in by_key for source in sources):
        by_key = dict(change.event.matches.values_list("key", "id"))

    def of_stored_entrant(columns: dict[str, Any]) -> dict[str, Any]:
        columns["entrant_id"] = entrant_id(columns["entrant_id"])
        return columns

    sides = (
        of_stored_entrant({"match_id": pk, "position": position, **side_columns(occupant)})
        for match, pk in ids.items()
        for position, occupant in enumerate(match.state.occupants)
    )
    paths = (
        of_stored_entrant({"side_id": side, **_NO_PATH, **path_columns(source, by_key, group_ids)})
        for side, source in zip(insert_rows(Side, sides), sources, strict=True)
    )
    insert_rows(BracketPath, paths)
    return ids


def name_side(match: StoredMatch, position: int, source: Source) -> None:
    """Change the path alone, to one that comes from no match or group. The caller then advances."""
    columns = {"entrant_id": None, "number": None} | path_columns(source, {}, {})
    BracketPath.objects.filter(side__in=Side.objects.filter(match_id=match.id, position=position)).update(
        **columns
    )
    sources = (*match.plan.sources[:position], source, *match.plan.sources[position + 1 :])
    match.plan = replace(match.plan, sources=sources)
