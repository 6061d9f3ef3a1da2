"""Makes an event's draw and stores it in bulk."""

from collections.abc import Mapping, Sequence

from django.db.models import Max

from tournaments.board.sources import path_columns
from tournaments.engine.formats import find_format
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry, Fixture, MatchPlan, StagePlan
from tournaments.engine.resolver import resolve_from_scratch
from tournaments.models import BracketPath, Entrant, Event, Group, LogEntry, Match, Round, Side, Stage
from tournaments.services.actors import Actor
from tournaments.services.advancing import tables_changed, update_status
from tournaments.services.change import Change, changing
from tournaments.services.saving import side_columns, simulate_if_unmanned


def start_event(event_id: int, *, by: Actor, fixtures: Sequence[Fixture] = ()) -> Event:
    """Starting an event that has started changes nothing, so a retry is safe."""
    with changing(event_id, by=by) as change:
        event = change.event
        if event.status == Event.Status.DRAFT:
            entrants = {entrant.pk: entrant for entrant in event.entrants.all()}
            entries = tuple(Entry(EntrantId(pk), e.seed, e.given_group) for pk, e in entrants.items())
            plans = find_format(event.format).plan(
                Draw(entries, event.random_seed, tuple(fixtures)), event.options
            )
            change.log(LogEntry.Action.STARTED, subject=event.name)
            for position, plan in enumerate(plans):
                store_matches(change, _store_stage(event, position, plan), plan.matches, entrants)
            _qualify_those_with_nobody_to_play(change, plans)
            update_status(change)
    return event


def _qualify_those_with_nobody_to_play(change: Change, plans: Sequence[StagePlan]) -> None:
    alone = [members[0] for plan in plans for members in plan.groups.values() if len(members) == 1]
    if alone:
        tables_changed(change, alone)


def _store_stage(event: Event, position: int, plan: StagePlan) -> Stage:
    stage = event.stages.create(
        position=position, name=plan.name, kind=plan.kind, stored_rules=plan.rules.model_dump(mode="json")
    )
    groups = Group.objects.bulk_create(
        Group(stage=stage, position=index, name=name) for index, name in enumerate(plan.groups)
    )
    member = Group.entrants.through
    member.objects.bulk_create(
        member(group_id=group.pk, entrant_id=entrant)
        for group in groups
        for entrant in plan.groups[group.name]
    )
    return stage


def store_matches(
    change: Change, stage: Stage, plans: Sequence[MatchPlan], entrants: Mapping[int, Entrant]
) -> None:
    """Add whole new rounds to a stage, numbered on from the event's last match."""
    event = change.event
    states = resolve_from_scratch(
        plans, seeds={entrant.seed: EntrantId(pk) for pk, entrant in entrants.items()}
    )
    new_rounds = [Round(stage=stage, number=number) for number in sorted({plan.round for plan in plans})]
    round_ids = {stored.number: stored.pk for stored in Round.objects.bulk_create(new_rounds)}
    group_ids = dict(Group.objects.filter(stage__event=event).values_list("name", "id"))
    last_number = event.matches.aggregate(last=Max("number", default=0))["last"]
    matches = Match.objects.bulk_create(
        Match(
            event_id=event.pk,
            round_id=round_ids[plan.round],
            group_id=None if plan.group is None else group_ids[plan.group],
            key=plan.key,
            number=number,
            label=plan.label,
            assured_place=plan.assured_place,
            status=states[plan.key].status,
            winner_id=states[plan.key].winner,
        )
        for number, plan in enumerate(plans, last_number + 1)
    )
    match_ids = {match.key: match.pk for match in matches}
    sides = Side.objects.bulk_create(
        Side(match_id=match_ids[plan.key], position=position, **side_columns(occupant))
        for plan in plans
        for position, occupant in enumerate(states[plan.key].occupants)
    )
    sources = (source for plan in plans for source in plan.sources)
    BracketPath.objects.bulk_create(
        BracketPath(side_id=side.pk, **path_columns(source, match_ids, group_ids))
        for side, source in zip(sides, sources, strict=True)
    )
    for match in matches:
        simulate_if_unmanned(change, match.pk, match.version, states[match.key], entrants)
