"""Changes the seed order, before or after the draw, keeping every result that is still true."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.paths import EntrantId, Named, Occupant
from tournaments.engine.plan import MatchPlan
from tournaments.engine.resolver import Outcome, resolve_from_scratch
from tournaments.hosts.base import Liberty
from tournaments.models import Entrant, Group, LogEntry, Stage
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.entrants.rows import store_seeds
from tournaments.services.pairing.planned_matches import name_side
from tournaments.services.results.advancing import apply_edits, tables_changed
from tournaments.services.results.voided import voided_results
from tournaments.store.matches import StoredMatch


def reseed(event_id: int, order: Sequence[int], *, by: Actor, confirm: Confirmation = False) -> None:
    with changing(event_id, by=by, confirm=confirm) as change:
        change.require(Liberty.RESEED)
        entrants = list(change.event.entrants.all())
        if sorted(order) != sorted(entrant.pk for entrant in entrants):
            raise BadInput({"order": _("List each of the event's %d entrants once.") % len(entrants)})
        seeds = {pk: seed for seed, pk in enumerate(order, 1)}
        moved = [entrant for entrant in entrants if entrant.seed != seeds[entrant.pk]]
        if not moved:
            return
        for entrant in moved:
            before, after = str(entrant.seed), str(seeds[entrant.pk])
            change.log(
                LogEntry.Action.RESEEDED, entrant=entrant, subject=entrant.name, before=before, after=after
            )
        store_seeds({entrant.pk: seeds[entrant.pk] for entrant in moved})
        if change.table_stage is None:
            _resolve_again(change, change.matches(change.event.matches.all()), seeds)
            return
        if not any(entrant.given_group for entrant in entrants):
            _resolve_again(change, _follow_seeds_into_groups(change, change.table_stage, moved, seeds), seeds)
        tables_changed(change)


def _follow_seeds_into_groups(
    change: Change, stage: Stage, moved: Sequence[Entrant], seeds: Mapping[int, int]
) -> list[StoredMatch]:
    """A drawn place belongs to its seed number. Returns the matches of the groups whose members change."""
    members = Group.entrants.through.objects.filter(group__stage=stage)
    group_of = dict(members.values_list("entrant_id", "group_id"))
    group_of_seed = {entrant.seed: group_of[entrant.pk] for entrant in moved}
    leaving, joining = defaultdict(list), defaultdict(list)
    for entrant in moved:
        old, new = group_of[entrant.pk], group_of_seed[seeds[entrant.pk]]
        if old != new:
            leaving[old].append(entrant.pk)
            joining[new].append(entrant.pk)
            Group.entrants.through.objects.filter(entrant_id=entrant.pk).update(group_id=new)
    heirs = {old: new for group in leaving for old, new in zip(leaving[group], joining[group], strict=True)}
    matches = change.matches(change.event.matches.filter(group_id__in=leaving))
    for match in matches:
        for position, source in enumerate(match.plan.sources):
            if isinstance(source, Named) and source.entrant in heirs:
                name_side(match, position, EntrantId(heirs[source.entrant]))
    return matches


def _resolve_again(change: Change, matches: Sequence[StoredMatch], seeds: Mapping[int, int]) -> None:
    """A result, even a voided one, follows its entrants to where they now meet: any group, or its round."""

    def meeting(plan: MatchPlan, occupants: Sequence[Occupant]) -> tuple[object, ...]:
        return frozenset(occupants), plan.bracket, plan.round if plan.group is None else None

    played = defaultdict(list)
    for match in matches:
        if match.state.result:
            played[meeting(match.plan, match.state.occupants)].append(match)
    by_key = {match.plan.key: match for match in matches}
    released = set()
    places = _places(matches)
    voided = voided_results(change, places)

    def outcome_of(plan: MatchPlan, occupants: tuple[Occupant, ...]) -> Outcome | None:
        own, candidates = by_key[plan.key], played[meeting(plan, occupants)]
        if set(own.state.occupants) == set(occupants):
            return own.state.outcome
        if not candidates:
            return voided.get((places[own.id], frozenset(occupants)))
        released.add(origin := candidates.pop(0))
        return origin.state.result and replace(origin.state.result, id=None)

    states = resolve_from_scratch(
        (match.plan for match in matches),
        seeds={seed: EntrantId(pk) for pk, seed in seeds.items()},
        roster=change.roster,
        outcome_of=outcome_of,
    )
    apply_edits(change, {match: states[key] for key, match in by_key.items()}, released)


def _places(matches: Sequence[StoredMatch]) -> dict[int, Hashable]:
    """Return, by id, what a match stays whoever is drawn into it: a round of a bracket, or a group's leg."""
    places: dict[int, Hashable] = {}
    meetings: Counter[frozenset[Occupant]] = Counter()
    for match in matches:
        plan, sides = match.plan, frozenset(match.state.occupants)
        meetings[sides] += 1
        places[match.id] = (plan.bracket, plan.round, plan.label) if plan.group is None else meetings[sides]
    return places
