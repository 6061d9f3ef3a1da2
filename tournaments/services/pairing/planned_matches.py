"""Stores planned matches in bulk, and gives new entrants to sides that name theirs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from django.db.models import Max

from tournaments.engine.paths import EntrantId, Named, Nobody
from tournaments.engine.plan import MatchPlan
from tournaments.engine.resolver import resolve_from_scratch
from tournaments.engine.rules import StageKind
from tournaments.models import BracketPath, Entrant, Match, Round, Side, Stage
from tournaments.services.change import Change
from tournaments.services.results.saving import side_columns, simulate_if_unmanned
from tournaments.services.scheduling.calendar_entries import revisions_to_start_from
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch
from tournaments.store.sources import path_columns


def store_matches(
    change: Change,
    stage: Stage,
    plans: Sequence[MatchPlan],
    entrants: Mapping[int, Entrant],
    numbers: Iterable[int],
    group_ids: Mapping[str, int],
) -> None:
    seeds = {entrant.seed: EntrantId(pk) for pk, entrant in entrants.items()}
    states = resolve_from_scratch(plans, seeds=seeds, roster=change.roster)
    round_ids = dict(stage.rounds.values_list("number", "id"))
    new_rounds = [
        Round(stage=stage, number=number) for number in {plan.round for plan in plans} - round_ids.keys()
    ]
    round_ids |= {stored.number: stored.pk for stored in Round.objects.bulk_create(new_rounds)}
    revisions = revisions_to_start_from(change.event)
    matches = Match.objects.bulk_create(
        Match(
            event_id=stage.event_id,
            round_id=round_ids[plan.round],
            group_id=None if plan.group is None else group_ids[plan.group],
            key=plan.key,
            number=number,
            label=plan.label,
            bracket=plan.bracket or "",
            notes=plan.notes,
            table=plan.table,
            assured_place=plan.assured_place,
            revisions=revisions.get(plan.key, 0),
            status=states[plan.key].status,
            winner_id=states[plan.key].winner,
        )
        for plan, number in zip(plans, numbers, strict=False)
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
        change.stirred.update(states[match.key].entrants)
        simulate_if_unmanned(change, match.pk, match.version, states[match.key], entrants)
    if stage.kind == StageKind.LEADERBOARD:  # a Swiss round is fitted in once it is whole
        fit_in(change)


def next_table_numbers(change: Change) -> Iterable[int]:
    """Numbers for more table matches. Late entries can use up those kept free ahead of the knockout's."""
    matches = change.event.matches
    last = matches.exclude(group=None).aggregate(last=Max("number", default=0))["last"]
    taken = set(matches.filter(number__gt=last).values_list("number", flat=True))
    return (number for number in count(last + 1) if number not in taken)


def name_side(match: StoredMatch, position: int, entrant: EntrantId | None) -> None:
    """Changes the path alone. The caller then has the resolver put the entrant there."""
    source = Nobody() if entrant is None else Named(entrant)
    columns = {"entrant_id": None} | path_columns(source, {}, {})
    BracketPath.objects.filter(side__in=Side.objects.filter(match_id=match.id, position=position)).update(
        **columns
    )
    sources = (*match.plan.sources[:position], source, *match.plan.sources[position + 1 :])
    match.plan = replace(match.plan, sources=sources)
