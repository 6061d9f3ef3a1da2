"""Starts an event by making its draw."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction

from common.chance import Chance
from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.board.document import build_board
from tournaments.board.shapes import Board
from tournaments.engine.departures import Departures
from tournaments.engine.event import Pod
from tournaments.engine.ledger import GameLedger, Measure
from tournaments.engine.matches import LiveMatch
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.plan import Draw, Fixture, StagePlan
from tournaments.hosts.catalogue import find_format
from tournaments.hosts.format_host import AnyFormatHost, Tile
from tournaments.models import Berth, Event, Group, LogEntry, MatchTile
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.entrants.entering import drop_entrants
from tournaments.services.entrants.participants import check_entry_list
from tournaments.services.entrants.rows import append_entrant, store_seeds
from tournaments.services.events.check_in import drop_no_shows
from tournaments.services.follow_ups import News, follow_up
from tournaments.services.games.dealing import deal_a_game, deal_pods
from tournaments.services.leagues.appearances import match_players
from tournaments.services.leagues.ratings import rate_entrants
from tournaments.services.pairing.first_rounds import pair_at_once
from tournaments.services.pairing.planned_matches import store_matches
from tournaments.services.results.saving import save_berths
from tournaments.store.event import entry_of
from tournaments.store.queries import entrants_of


def start_event(event_id: int, *, by: Actor) -> Event:
    """Starting an event that has started changes nothing, so a retry is safe."""
    with changing(event_id, by=by) as change:
        if change.event.status == Event.Status.DRAFT:
            if change.event.check_in:
                drop_no_shows(change)
                match_players(change.event)
            _drop_those_who_left(change)
            if change.event.sign_up and (
                division := change.event.division
            ):  # any others were rated on being listed
                rate_entrants(change, division.season.league, keep_given=True)
            try:
                if change.format_host:
                    _start_game(change, change.format_host)
                else:
                    _draw(change, draw_of(change.event))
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
        drop_entrants(change.event, entrants.exclude(departure=""))


def _start_game(change: Change, host: AnyFormatHost) -> None:
    event = change.event
    check_entry_list(event, host)
    for stand_in in host.stand_ins(draw_of(event)):
        append_entrant(event, stand_in)
    store_seeds({pk: seed for seed, pk in enumerate(host.seed_order(draw_of(event)), 1)})
    tiles = host.tiles(change.hosted_event(), Chance(event.random_seed, "tiles"))
    MatchTile.objects.bulk_create(MatchTile(entrant_id=pk, **tile._asdict()) for pk, tile in tiles.items())
    _draw(change, draw_of(event, tiles=tiles))
    if any(stage.kind.holds_pods for stage in change.stages):
        deal_pods(change, [stage.position for stage in change.stages if not stage.has_berths])
    else:
        deal_a_game(change, host, change.hosted_event())


def draw_of(event: Event, fixtures: Sequence[Fixture] = (), tiles: Mapping[int, Tile] | None = None) -> Draw:
    numbers = {pk: tile.number for pk, tile in (tiles or {}).items()}
    entries = (replace(entry_of(entrant), tile=numbers.get(entrant.pk)) for entrant in entrants_of(event))
    return Draw(tuple(entries), event.random_seed, tuple(fixtures))


class _UnplayedGame(MemoryEvent):
    """Only its host can make its table, and nobody has finished in that yet."""

    @property
    def is_scored_by_a_game(self) -> bool:
        return True

    def game_ledger(
        self, matches: Sequence[LiveMatch], departures: Departures, pod: Pod | None = None
    ) -> GameLedger:
        criteria = [key for one in self.stages if one.rules.table for key in one.rules.table.ranking.criteria]
        criteria += [
            k
            for s in self.stages
            if s.rules.entry and s.rules.entry.thirds
            for k in s.rules.entry.thirds.criteria
        ]
        return GameLedger({}, dict.fromkeys(criteria, Measure({})), self.entrants(), departures)


def _draw(change: Change, draw: Draw) -> None:
    event = change.event
    plans = find_format(event.format, change.host).plan(draw, event.options)
    drawn = (_UnplayedGame if change.format_host else MemoryEvent).drawn(plans, draw.entries)
    change.log(LogEntry.Action.STARTED, subject=event.name)
    event.status = Event.Status.RUNNING
    for position, plan in enumerate(plans):
        store_stage(change, position, plan)
    berths = {stage.position: drawn.berths(stage) for stage in drawn.stages if stage.has_berths}
    save_berths(change, berths)
    for stage in change.stages:
        store_matches(change, stage, drawn.matches_in(stage))
        if stage.kind.pairer and not stage.has_berths and not drawn.matches_in(stage):
            pair_at_once(change, stage)
    follow_up(change, News(berths.keys(), drawn.is_blocked, drawn.is_over))


def store_stage(change: Change, position: int, plan: StagePlan) -> None:
    """Store it with its groups and berths, but no matches."""
    rules, rows = plan.rules.model_dump(mode="json"), change.stage_rows
    stage = change.event.stages.create(
        position=position, name=plan.name, kind=plan.kind.name, stored_rules=rules
    )
    rows.insert(position, stage)
    groups = [Group(stage=stage, position=index, name=name) for index, name in enumerate(plan.groups)]
    ids: dict[str | None, int] = {group.name: group.pk for group in Group.objects.bulk_create(groups)}
    member = Group.entrants.through
    member.objects.bulk_create(
        member(group_id=ids[name], entrant_id=entrant)
        for name, members in plan.groups.items()
        for entrant in members
    )
    Berth.objects.bulk_create(
        Berth(stage=stage, number=number, group_id=ids.get(berth.group), expected=berth.expected)
        for number, berth in enumerate(plan.berths, 1)
    )
