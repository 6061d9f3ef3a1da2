"""Starts an event by making its draw."""

from collections.abc import Mapping, Sequence
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from common.chance import Chance
from common.errors import BadInput, Conflict
from tournaments.board.document import build_board
from tournaments.board.shapes import Board
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry, Fixture, StagePlan
from tournaments.hosts.catalogue import find_format
from tournaments.hosts.format_host import AnyFormatHost, Tile
from tournaments.models import Event, Group, LogEntry, MatchTile, Stage
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.entrants.participants import check_cast
from tournaments.services.entrants.rows import append_entrant, store_seeds
from tournaments.services.events.check_in import drop_no_shows
from tournaments.services.games.dealing import deal_the_event
from tournaments.services.games.facts import store_facts
from tournaments.services.leagues.appearances import forget, match_players
from tournaments.services.pairing.planned_matches import store_matches
from tournaments.services.pairing.rounds import pair_next_round
from tournaments.services.results.advancing import tables_changed, update_status


def start_event(event_id: int, *, by: Actor, fixtures: Sequence[Fixture] = ()) -> Event:
    """Starting an event that has started changes nothing, so a retry is safe."""
    with changing(event_id, by=by) as change:
        if change.event.status == Event.Status.DRAFT:
            if change.event.check_in:
                drop_no_shows(change)
                match_players(change.event)
            _drop_those_who_left(change)
            try:
                if change.format_host:
                    _start_game(change, change.format_host)
                else:
                    _draw(change, _draw_of(change.event, fixtures))
            except BadInput as refusal:
                message = _("The draw can't be made. %s") % " ".join(refusal.messages)
                raise Conflict(message, code="no_draw") from refusal
    return change.event


@transaction.atomic
def preview_draw(event_id: int, *, by: Actor) -> Board:
    """The board that starting now would give. Chance is seeded, so the real draw comes out the same."""
    board = build_board(start_event(event_id, by=by))
    transaction.set_rollback(True)
    return board


def _drop_those_who_left(change: Change) -> None:
    entrants = change.event.entrants
    if names := list(entrants.exclude(departure="").values_list("name", flat=True)):
        change.log(LogEntry.Action.LEFT, subject=", ".join(names), after=_("Left out of the draw"))
        forget(change.event.appearances.filter(entrant__in=entrants.exclude(departure="")))
        entrants.exclude(departure="").delete()
        store_seeds({pk: seed for seed, pk in enumerate(entrants.values_list("id", flat=True), 1)})


def _start_game(change: Change, host: AnyFormatHost) -> None:
    event = change.event
    check_cast(event, host)
    if stand_in := host.stand_in(event.entrants.count()):
        append_entrant(event, stand_in)
    store_seeds({pk: seed for seed, pk in enumerate(host.seed_order(_draw_of(event)), 1)})
    tiles = host.tiles(change.situation(), Chance(event.random_seed, "tiles"))
    MatchTile.objects.bulk_create(MatchTile(entrant_id=pk, **tile._asdict()) for pk, tile in tiles.items())
    _draw(change, _draw_of(event, tiles=tiles))
    if host.is_one_play:
        deal_the_event(change, host)
    elif not host.is_refereed:
        store_facts(host.opening_facts(change.situation(), Chance(event.random_seed, "deal")))


def _draw_of(event: Event, fixtures: Sequence[Fixture] = (), tiles: Mapping[int, Tile] | None = None) -> Draw:
    numbers = {pk: tile.number for pk, tile in (tiles or {}).items()}
    entries = (
        Entry(EntrantId(pk), seed, group, name, numbers.get(pk))
        for pk, seed, group, name in event.entrants.values_list("id", "seed", "given_group", "name")
    )
    return Draw(tuple(entries), event.random_seed, tuple(fixtures))


def _draw(change: Change, draw: Draw) -> None:
    event = change.event
    entrants = {entrant.pk: entrant for entrant in event.entrants.all()}
    plans = find_format(event.format, change.host).plan(draw, event.options)
    change.log(LogEntry.Action.STARTED, subject=event.name)
    event.status = Event.Status.RUNNING
    first_number, group_ids = 1, dict[str, int]()
    for position, plan in enumerate(plans):
        stage = _store_stage(event, position, plan)
        group_ids |= _store_groups(stage, plan)
        store_matches(change, stage, plan.matches, entrants, count(first_number), group_ids)
        first_number += len(plan.matches) + plan.matches_to_come
    if plans[0].rules.swiss_rounds and not draw.fixtures:
        pair_next_round(change)
    elif alone := [members[0] for members in plans[0].groups.values() if len(members) == 1]:
        tables_changed(change, alone)  # a group of one is over at once
    else:
        update_status(change)


def _store_stage(event: Event, position: int, plan: StagePlan) -> Stage:
    rules = plan.rules.model_dump(mode="json")
    return event.stages.create(position=position, name=plan.name, kind=plan.kind, stored_rules=rules)


def _store_groups(stage: Stage, plan: StagePlan) -> dict[str, int]:
    groups = [Group(stage=stage, position=index, name=name) for index, name in enumerate(plan.groups)]
    ids = {group.name: group.pk for group in Group.objects.bulk_create(groups)}
    member = Group.entrants.through
    member.objects.bulk_create(
        member(group_id=ids[name], entrant_id=entrant)
        for name, members in plan.groups.items()
        for entrant in members
    )
    return ids
