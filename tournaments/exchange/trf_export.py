"""Writes a chess Swiss or round robin as FIDE's report file."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.board.cache import board_of
from tournaments.board.rated_tables import RatedTable, rated_tables
from tournaments.board.shapes import Board, BoardMatch
from tournaments.engine.fide.stage import tournament_of
from tournaments.engine.fide.trf.report import Player, Report
from tournaments.engine.fide.trf.writing import as_trf
from tournaments.engine.fide.values import ABSENT, Game, Result, Tournament
from tournaments.engine.names import name_key, tidy_group
from tournaments.engine.view import EventView
from tournaments.models import Event, SitOut
from tournaments.store.event import StoredEvent
from tournaments.store.snapshot import snapshot

_ASKED_FOR: Mapping[str, Result] = {
    SitOut.Kind.BYE: Result.AWARDED_BYE,
    SitOut.Kind.HALF_BYE: Result.HALF_BYE,
    SitOut.Kind.ABSENCE: Result.ABSENCE,
}


def trf_of(event: Event, stage: str = "", group: str = "") -> bytes:
    """The stage and the group are needed only where several could be meant."""
    with snapshot():
        event = Event.objects.get(pk=event.pk)
        board, stored = board_of(event).document(), StoredEvent(event)
        table = _chosen(board, stage, group)
        tournament = tournament_of(EventView(stored), stored.stages[table.position], group=table.group)
    shown = board["stages"][table.position]
    parts = (board["name"], table.stage if board["stages"][1:] else "", table.group)
    report = Report(
        ", ".join(filter(None, parts)),
        _players(board, table, tournament),
        tournament.rounds_so_far if board["status"] == "finished" else tournament.rounds,
        tournament.is_swiss,
        tournament.points,
        shown["ranking"],
        {
            tournament.carried_rounds + n: day
            for n, day in _dates(shown["matches"], board["time_zone"]).items()
        },
    )
    return as_trf(report, tournament.first_colour).encode()


def _chosen(board: Board, stage: str, group: str) -> RatedTable:
    if not (tables := rated_tables(board)):
        message = _("A TRF holds a chess Swiss or round robin that has started, with one game to a match.")
        raise BadInput({"as": f"{message} {_('This event has none.')}"})
    stages = list(dict.fromkeys(table.stage for table in tables))
    tables = [table for table in tables if name_key(stage) in ("", name_key(table.stage))]
    if len({table.position for table in tables}) != 1:
        raise BadInput({"stage": _("A TRF holds one stage. Choose from: %s.") % ", ".join(stages)})
    wanted = [table for table in tables if name_key(tidy_group(group)) in ("", name_key(table.group))]
    if len(wanted) != 1:
        groups = ", ".join(table.group for table in tables)
        message = (
            _("A TRF holds one group. Choose from: %s.") % groups
            if groups
            else _("This stage has no groups.")
        )
        raise BadInput({"group": message})
    return wanted[0]


def _players(board: Board, table: RatedTable, tournament: Tournament) -> list[Player]:
    entrants, groups = (
        {one["id"]: one for one in board["entrants"]},
        board["stages"][table.position]["groups"],
    )
    places = {row["entrant"]: row["rank"] for group in groups for row in group["standings"]}
    is_over = board["status"] == "finished"
    coming = range(0) if is_over else range(tournament.rounds_so_far + 1, tournament.rounds + 1)
    players = {}
    for number, competitor in enumerate(tournament.players, 1):
        entrant = entrants[competitor.entrant]
        players[entrant["id"]] = Player(
            number,
            entrant["name"],
            entrant.get("title", ""),
            round(entrant["rating"] or 0),
            entrant["club"],
            entrant.get("fide_id"),
            dict(enumerate(competitor.games, 1))
            | dict.fromkeys(coming if entrant["withdrawn"] else (), ABSENT),
            place=places.get(entrant["id"], 0),
            adjustment=competitor.adjustment,
            has_left=entrant["withdrawn"],
        )
    for asked in (one for one in board["sit_outs"] if one["stage"] == table.position):
        if (number := tournament.carried_rounds + asked["round"]) in coming and asked["entrant"] in players:
            players[asked["entrant"]].games.setdefault(number, Game(_ASKED_FOR[asked["kind"]]))
    return list(players.values())


def _dates(matches: Iterable[BoardMatch], time_zone: str) -> dict[int, str]:
    """Return the day of each round's first match, where it has one."""
    days: dict[int, str] = {}
    for match in matches:
        if match["starts_at"]:
            zone = ZoneInfo("UTC" if match["date_only"] else time_zone)
            day = datetime.fromisoformat(match["starts_at"]).astimezone(zone).date().isoformat()
            days[match["round"]] = min(day, days.get(match["round"], day))
    return days
