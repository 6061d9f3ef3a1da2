"""Builds the board: the one read model behind the API, the pages and `show`."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import product
from typing import Any, cast

from common.chance import seed_hash
from tournaments.board.event_matches import matches_of_event
from tournaments.board.game_document import game_document, match_plays
from tournaments.board.match_document import utc_text
from tournaments.board.shapes import (
    Board,
    BoardAdjustment,
    BoardEntrant,
    BoardMatch,
    BoardStage,
    Current,
    Placing,
    SeedFacts,
    Standing,
)
from tournaments.board.timetable import clash_documents, timetable_document
from tournaments.engine.criteria import POINTS
from tournaments.engine.ledger import tidy
from tournaments.engine.paths import EntrantId
from tournaments.engine.placings import place_everyone
from tournaments.engine.qualification import Qualification
from tournaments.engine.ranking import Table
from tournaments.engine.resolver import OPEN, Status
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import host_of
from tournaments.models import Adjustment, Entrant, Event, SitOut, Stage
from tournaments.store.matches import StoredMatch
from tournaments.store.offers import bye_offers
from tournaments.store.plays import read_play, read_situation
from tournaments.store.tables import read_roster, tables_from

_FINAL = 2  # the place that it assures


def build_board(event: Event) -> Board:
    host = host_of(event)
    entrants = {entrant.pk: entrant for entrant in event.entrants.all()}
    read = matches_of_event(event, entrants)
    matches = [match.stored for match in read]
    roster = read_roster(event)
    stored_stages = {stage.pk: stage for stage in event.stages.all()}
    stages, offers = [], {}
    for stage in stored_stages.values():
        own = [match for match in matches if match.stage_id == stage.pk]
        if stage.rules.swiss_rounds:
            offers = bye_offers(event, own)
        documents = [match.document for match in read if match.stored.stage_id == stage.pk]
        tables = tables_from(stage, own, roster) if stage.rules.table else None
        stages.append(_stage(stage, documents, tables, entrants))
    board: Board = {
        "slug": event.slug,
        "name": event.name,
        "format": event.format,
        "options": event.options,
        "version": event.version,
        "status": cast(Any, event.status),
        "visibility": cast(Any, event.visibility),
        "time_zone": event.time_zone,
        "finished_early": event.closed,
        "check_in": event.check_in,
        "players_report": event.players_report,
        "show_forecast": cast(Any, event.show_forecast),
        **seed_facts(event),
        "simulated": any(match.state.outcome and match.state.outcome.simulated for match in matches),
        "current": _current(stages, event.timer_ends_at),
        "entrants": [entrant_document(entrant) for entrant in entrants.values()],
        "stages": stages,
        "adjustments": [adjustment_document(row) for row in event.adjustments.select_related("entrant")],
        "sit_outs": [
            {"entrant": pk, "name": entrants[pk].name, "round": number, "kind": kind}
            for pk, number, kind in SitOut.objects.filter(entrant__event=event).values_list(
                "entrant", "round_number", "kind"
            )
        ],
        "bye_offers": [
            {
                "entrant": pk,
                "name": entrants[pk].name,
                "match": bye.id,
                "opponent": entrants[bye.state.entrants[0]].name,
            }
            for pk, bye in offers.items()
        ],
        "timetable": timetable_document(event.day) if event.day else None,
        "clashes": clash_documents(matches, stored_stages, entrants),
        "placings": _placings(stages, matches, entrants, bool(host and host.places_by_whole_rounds))
        if event.status == Event.Status.FINISHED
        else [],
        "managers": [],
        "game": None,
    }
    if host:
        _add_game(board, event, host, matches)
    return board


def _add_game(board: Board, event: Event, host: AnyHost, matches: Sequence[StoredMatch]) -> None:
    play = read_play(event) if host.is_one_play else None
    plays = match_plays(event) if host.is_refereed and host.plays_each_match else {}
    situation = read_situation(event, matches, play)
    public = host.publicity(situation)
    for entrant in board["entrants"]:
        entrant.update(cast(Any, public.entrants.get(entrant["id"], {})))
    for stage in board["stages"]:
        for group in stage["groups"]:
            group.update(cast(Any, public.table))
        stage["matches"] = [_own_copy(match) for match in stage["matches"]]
        for match in stage["matches"]:
            match.update(cast(Any, public.matches.get(match["number"], {})))
            if match["id"] in plays:
                match["play"] = plays[match["id"]]
            for side, secret in product(match["sides"], public.secret_details):
                side.get("details", {}).pop(secret, None)
                if side.get("details") == {}:  # or its being there would show that something was noted
                    del side["details"]
    if host.has_managers:
        board["managers"] = [{"name": person.name, "kind": person.kind} for person in situation.participants]
    if host.has_parties:
        parties = {entrant["id"]: entrant for entrant in board["entrants"]}
        for person in situation.participants:
            members = parties[person.entrant_id or 0].setdefault("members", [])
            members.append({"name": person.name, "kind": person.kind})
    board["game"] = game_document(event, host, play, public.summary)


def _own_copy(match: BoardMatch) -> BoardMatch:
    """Return one whose fields, sides and details can be changed without changing a later board's."""
    sides = [
        side | {"details": {**side["details"]}} if "details" in side else side.copy()
        for side in match["sides"]
    ]
    return {**match, "sides": sides}


def seed_facts(event: Event) -> SeedFacts:
    """An earlier seed decides nothing more, but would give away what it dealt to a game that can go on."""
    is_over = event.status == Event.Status.FINISHED and not event.secrets_kept
    is_dealt = bool(event.earlier_seeds and (host := host_of(event)) and host.has_secrets)
    return {
        "random_seed_chosen": event.random_seed_chosen,
        "random_seed_hash": seed_hash(event.random_seed),
        "random_seed": event.random_seed if is_over else None,
        "earlier_seeds": [] if is_dealt and not is_over else event.earlier_seeds,
    }


def adjustment_document(adjustment: Adjustment) -> BoardAdjustment:
    return {
        "entrant": adjustment.entrant_id,
        "name": adjustment.entrant.name,
        "points": tidy(float(adjustment.points)),
        "reason": adjustment.reason,
    }


def entrant_document(entrant: Entrant) -> BoardEntrant:
    return {
        "id": entrant.pk,
        "name": entrant.name,
        "kind": entrant.kind,
        "seed": entrant.seed,
        "rating": None if entrant.rating is None else tidy(entrant.rating),
        "withdrawn": bool(entrant.departure),
        "disqualified": entrant.departure == Entrant.Departure.DISQUALIFIED,
        "results_struck": entrant.results_struck,
        "pinned_table": entrant.pinned_table,
        "tile": None,
    }


def _stage(
    stage: Stage,
    matches: list[BoardMatch],
    tables: Qualification | None,
    entrants: Mapping[int, Entrant],
) -> BoardStage:
    document: BoardStage = {
        "name": stage.name,
        "kind": stage.kind,
        "best_of": stage.rules.best_of,
        "rounds": stage.rules.swiss_rounds or max((match["round"] for match in matches), default=0),
        "ranking": list(stage.rules.table.ranking.criteria) if stage.rules.table else [],
        "groups": [],
        "thirds": [],
        "ties": [],
        "matches": matches,
    }
    if tables:
        document["groups"] = [
            {"name": name, "standings": _standings(table, tables, entrants)}
            for name, table in tables.tables.items()
        ]
        document["thirds"] = _standings(tables.thirds.table, tables, entrants) if tables.thirds else []
        document["ties"] = [
            {
                "group": tie.group,
                "place": tie.place,
                "entrants": list(tie.entrants),
                "blocking": tie.blocking,
                "settled": tie.settled,
            }
            for tie in (*tables.ties(), *tables.settled_ties())
        ]
    return document


def _standings(table: Table, tables: Qualification, entrants: Mapping[int, Entrant]) -> list[Standing]:
    return [
        {
            "rank": row.rank,
            "entrant": row.entrant,
            "name": entrants[row.entrant].name,
            "played": row.record.played,
            "won": row.record.won,
            "drawn": row.record.drawn,
            "lost": row.record.lost,
            "for": row.record.scored,
            "against": row.record.conceded,
            "difference": row.record.difference,
            "points": row.record.points,
            "decided_by": row.decided_by.criterion if row.decided_by else None,
            "tiebreaks": [
                {"criterion": step.criterion, "value": step.value, "reason": step.reason or None}
                for step in row.steps
                if step.criterion != POINTS
            ],
            "shared": row.shared,
            "qualifying": row.entrant in tables.in_qualifying_places,
            "withdrawn": bool(entrants[row.entrant].departure),
        }
        for row in table.rows
    ]


def _current(stages: Sequence[BoardStage], timer_ends_at: datetime | None) -> Current:
    """The earliest round with a match to come, or else the last one played."""
    current: Current = {
        "stage": None,
        "round": None,
        "timer_ends_at": utc_text(timer_ends_at) if timer_ends_at else None,
    }
    for position, stage in enumerate(stages):
        to_come = [match["round"] for match in stage["matches"] if match["status"] in OPEN]
        played = [match["round"] for match in stage["matches"] if match["status"] == "done"]
        if to_come or played:
            current["stage"], current["round"] = position, min(to_come) if to_come else max(played)
        paired = max((match["round"] for match in stage["matches"]), default=0)
        if to_come or paired < stage["rounds"]:
            break
    return current


def _placings(
    stages: Sequence[BoardStage],
    matches: Sequence[StoredMatch],
    entrants: Mapping[int, Entrant],
    by_whole_rounds: bool,
) -> list[Placing]:
    table_ranks = {
        EntrantId(row["entrant"]): row["rank"]
        for stage in stages
        for group in stage["groups"]
        for row in group["standings"]
    }
    knockout = [match for match in matches if match.plan.group is None]
    everyone = [EntrantId(pk) for pk in entrants if pk in table_ranks or not any(s["groups"] for s in stages)]
    disqualified = [pk for pk in everyone if entrants[pk].departure == Entrant.Departure.DISQUALIFIED]
    unplayed = [match.plan.assured_place or 0 for match in knockout if match.state.status is Status.CANCELLED]
    best_place = max(unplayed, default=0) if by_whole_rounds and _FINAL in unplayed else 0
    return [
        {"rank": rank, "entrant": entrant, "name": entrants[entrant].name}
        for rank, entrant in place_everyone(
            everyone, table_ranks, knockout, disqualified, best_place=best_place
        )
    ]
