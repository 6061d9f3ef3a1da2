"""One stage as the board shows it."""

from collections.abc import Mapping

from tournaments.board.onward import onward_from
from tournaments.board.shapes import BoardLot, BoardMatch, BoardSource, BoardStage, Standing
from tournaments.engine.criteria import POINTS, is_head_to_head, measure
from tournaments.engine.event import LiveStage
from tournaments.engine.ledger import GameLedger, Ledger, tidy
from tournaments.engine.paths import EntrantId
from tournaments.engine.place_ledger import points_at
from tournaments.engine.qualification import Qualification
from tournaments.engine.ranking import Table
from tournaments.engine.stages.entry import lot_for_upper_half
from tournaments.engine.view import EventView
from tournaments.models import Entrant


def bare_stage(view: EventView, stage: LiveStage, matches: list[BoardMatch]) -> BoardStage:
    """Return it without its tables, or anything that follows from them."""
    rules = stage.rules
    return {
        "name": stage.name,
        "kind": stage.kind.name,
        "best_of": rules.best_of,
        "rounds": rules.paired_rounds or max((match["round"] for match in matches), default=0),
        "ranking": list(rules.table.ranking.criteria) if rules.table else [],
        "groups": [],
        "sources": _sources(view, stage),
        "onward": [],
        "has_entrants": view.is_filled(stage),
        "carry": bool(rules.entry and rules.entry.carry),
        "away_goals": rules.away_goals,
        "thirds": [],
        "cuts": [],
        "lots": [],
        "ties": [],
        "matches": matches,
    }


def stage_document(
    view: EventView, stage: LiveStage, matches: list[BoardMatch], entrants: Mapping[int, Entrant]
) -> BoardStage:
    rules, document = stage.rules, bare_stage(view, stage, matches)
    document["onward"], document["lots"] = onward_from(view, stage), _lots(view, stage)
    if rules.sport:
        document["sport"] = rules.sport.model_dump(mode="json")
    if stage.kind.takes_half_byes(rules):
        document["half_byes"] = rules.half_byes
    if rules.seating and rules.places:
        sizes = range(rules.seating.seats, 1, -1)
        document["place_points"] = {str(n): [*map(tidy, points_at(rules.places.points, n))] for n in sizes}
    if rules.table:
        tables = view.tables(stage)
        document["groups"] = [
            {"name": name, "standings": _standings(view, table, tables, entrants)}
            for name, table in tables.tables.items()
        ]
        if rules.sport and rules.sport.is_chess:
            for row in (row for group in document["groups"] for row in group["standings"]):
                if title := entrants[row["entrant"]].title:
                    row["title"] = title
        document["cuts"] = [
            {"place": place, "standings": _standings(view, cut.table, tables, entrants)}
            for place, cut in tables.cuts.items()
        ]
        if not isinstance(tables.ledger, GameLedger) and not stage.kind.holds_pods:
            document["points"] = list(map(tidy, rules.table.points))
            _add_stats(document, tables.ledger)
        document["thirds"] = document["cuts"][0]["standings"] if document["cuts"] else []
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


def _add_stats(stage: BoardStage, ledger: Ledger) -> None:
    """Give each row the values that don't depend on who is tied, and what its sport counts."""
    keys = [key for key in stage["ranking"] if not is_head_to_head(key)]
    tables = [group["standings"] for group in stage["groups"]] + [cut["standings"] for cut in stage["cuts"]]
    for row in (row for table in tables for row in table):
        entrant = EntrantId(row["entrant"])
        known = {POINTS: row["points"], **{step["criterion"]: step["value"] for step in row["tiebreaks"]}}
        row["stats"] = {
            key: (known[key] if key in known else measure(key, ledger, entrant)) or 0 for key in keys
        }
        if "sport" in stage:
            row["figures"] = ledger.record(entrant).figures._asdict()


def _sources(view: EventView, stage: LiveStage) -> list[BoardSource]:
    return [
        {
            "stage": None if intake.stage is None else view.stages[intake.stage].name,
            "first": intake.first,
            "last": intake.last,
            "best": intake.best,
        }
        for intake in (stage.rules.entry.intakes if stage.rules.entry else ())
    ]


def _lots(view: EventView, stage: LiveStage) -> list[BoardLot]:
    """They are shown only once the places are known, so that nobody can play for a half."""
    if not (stage.rules.entry and stage.rules.entry.lots and view.is_filled(stage)):
        return []
    by_seed = {holder.seed: holder.entrant for holder in view.berths(stage).holders.values()}
    found: list[BoardLot] = []
    for index, lot in enumerate(stage.rules.entry.lots):
        places = [2 * index + 1, 2 * index + 2]
        upper, lower = places[:: 1 if lot_for_upper_half(places[0], lot.by)[1] == lot else -1]
        found.append(
            {
                "places": places,
                "upper_half": by_seed.get(upper),
                "lower_half": by_seed.get(lower),
                "by": lot.by,
            }
        )
    return found


def _standings(
    view: EventView, table: Table, tables: Qualification, entrants: Mapping[int, Entrant]
) -> list[Standing]:
    goes_to = {one: view.stages[min(to)].name for one, to in tables.destinations.items() if len(to) == 1}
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
            "qualifying": row.entrant in tables.destinations,
            "goes_to": goes_to.get(row.entrant),
            "withdrawn": bool(entrants[row.entrant].departure),
        }
        for row in table.rows
    ]
