"""Changes the seed order, before or after the draw, keeping every result that is still true."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import F

from common.chance import Chance
from common.errors import BadInput
from common.phrases import phrase as _
from tournaments.engine.paths import EntrantId, Named, Seed
from tournaments.engine.stages.chain import shares_a_club
from tournaments.hosts.hosting import OrganiserAction
from tournaments.models import Entrant, Group, LogEntry, Side
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.entrants.rows import store_seeds
from tournaments.services.events.replanning import begun_matches, plans_for, replan
from tournaments.services.games.stand_ins import players_of, stand_ins_of
from tournaments.services.pairing.planned_matches import name_side
from tournaments.services.results.advancing import draw_changed
from tournaments.store.matches import FILE_KEY


def reseed(event_id: int, order: Sequence[int], *, by: Actor, confirm: Confirmation = False) -> None:
    with changing(event_id, by=by, confirm=confirm) as change:
        _reseed(change, order)


def shuffle_seeds(event_id: int, *, by: Actor, confirm: Confirmation = False) -> None:
    """Until the event changes, it is the same shuffle, so a preview shows what confirming will do."""
    with changing(event_id, by=by, confirm=confirm) as change:
        chance = Chance(change.event.random_seed, "shuffle", change.event.version)
        _reseed(change, chance.shuffled(players_of(change.event).values_list("id", flat=True)))


def sort_seeds_by_rating(event_id: int, *, by: Actor, confirm: Confirmation = False) -> None:
    """Equals keep their order, and those with no rating come last."""
    with changing(event_id, by=by, confirm=confirm) as change:
        ordered = change.event.entrants.order_by(F("rating").desc(nulls_last=True), "seed")
        _reseed(change, list(ordered.values_list("id", flat=True)))


def _reseed(change: Change, order: Sequence[int]) -> None:
    change.require(OrganiserAction.RESEED)
    entrants = list(players_of(change.event))
    stand_ins = set(stand_ins_of(change.event).values_list("id", flat=True))
    order = [pk for pk in order if pk not in stand_ins]  # which keep the last seeds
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
    pods = [stage for stage in change.stages if stage.kind.holds_pods and not stage.has_berths]
    in_the_game = {pk for stage in pods for pod in change.state().members(stage).values() for pk in pod}
    store_seeds({entrant.pk: seeds[entrant.pk] for entrant in moved})
    _follow_seeds_into_groups(change, moved, seeds, are_given=any(one.given_group for one in entrants))
    if change.stages and shares_a_club(list(change.state().entrants().values())):
        _keep_clubs_apart(change)
    if in_the_game.isdisjoint(entrant.pk for entrant in moved):
        draw_changed(change)
    else:
        replan(change, plans := plans_for(change), plans, deals_again=True)


def _follow_seeds_into_groups(
    change: Change, moved: Sequence[Entrant], seeds: Mapping[int, int], *, are_given: bool
) -> None:
    """A drawn place belongs to its seed number. A given group is left only for another stage."""
    members = Group.entrants.through.objects.filter(group__stage__event=change.event)
    places = {
        pk: (stage, group) for pk, stage, group in members.values_list("entrant", "group__stage", "group")
    }
    place_of_seed = {entrant.seed: places.get(entrant.pk) for entrant in moved}
    leaving, joining = defaultdict(list), defaultdict(list)
    for entrant in moved:
        old, new = places.get(entrant.pk), place_of_seed[seeds[entrant.pk]]
        before, after = (place and place[: 1 if are_given else 2] for place in (old, new))
        if before != after:
            leaving[before].append(entrant.pk)
            joining[after].append(entrant.pk)
    heirs = {
        old: new
        for place in leaving
        if place
        for old, new in zip(leaving[place], joining[place], strict=True)
    }
    Group.entrants.through.objects.filter(entrant__in=heirs).delete()
    members.model.objects.bulk_create(
        members.model(entrant_id=new, group_id=places[old][1]) for old, new in heirs.items()
    )
    for match in change.matches_of(Side.objects.filter(path__entrant__in=heirs)):
        for position, source in enumerate(match.plan.sources):
            if isinstance(source, Named) and source.entrant in heirs:
                name_side(match, position, Named(EntrantId(heirs[source.entrant])))


def _keep_clubs_apart(change: Change) -> None:
    """Seat the entrants again in each drawn stage that hasn't begun, after their seeds have changed."""
    for stage, plan in zip(change.stages, plans_for(change), strict=True):
        if stage.rules.entry or stage.kind.pairer or stage.kind.holds_pods or begun_matches(change, stage):
            continue
        stored = {(one.plan.key, one.plan.group): one for one in change.state().matches_in(stage)}
        planned = {(one.key, one.group): one for one in plan.matches}
        if stored.keys() != planned.keys() or any(key.startswith(FILE_KEY) for key, _group in stored):
            continue
        for key, match in stored.items():
            for position, source in enumerate(planned[key].sources):
                if isinstance(source, Named | Seed) and source != match.plan.sources[position]:
                    name_side(match, position, source)
        for group in change.stage_rows[stage.position].groups.all():
            group.entrants.set(plan.groups[group.name])
