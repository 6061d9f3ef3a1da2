"""An event in outline. Two of them, from before and after a change, show all that webhooks are told."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tournaments.board.document import build_board
from tournaments.board.shapes import Placing
from tournaments.engine.matches import Status
from tournaments.models import Entrant, Event, Match, Side
from tournaments.store.compiled import Compiled, Given


class MatchOutline(NamedTuple):
    sides: tuple[int | None, ...]
    key: str
    number: int
    stage: int
    round: int
    status: str
    result: int | None
    winner: int | None
    rest: tuple[object, ...]  # whatever else is worth telling, of which it matters only that it differs


class EntrantOutline(NamedTuple):
    name: str
    departure: str


class Outline(NamedTuple):
    status: str
    matches: dict[int, MatchOutline]  # by id, in playing order, but for those that wait for a side
    entrants: dict[int, EntrantOutline]
    placings: list[Placing]

    @classmethod
    def of(cls, event: Event) -> "Outline":
        sides = defaultdict(list)
        for match, entrant in _sides.unconverted(event.pk):
            sides[match].append(entrant)
        matches = {
            row[0]: MatchOutline._make((tuple(sides[row[0]]), *row[1:8], row[8:]))
            for row in _matches.unconverted(event.pk)
        }
        entrants = {pk: EntrantOutline(name, departure) for pk, name, departure in _entrants(event.pk)}
        placings = build_board(event)["placings"] if event.status == Event.Status.FINISHED else []
        return cls(event.status, matches, entrants, placings)


@Compiled
def _matches(event: Given) -> QuerySet[Match, Any]:
    matches = Match.objects.filter(event=event).exclude(status=Status.WAITING.value)
    return matches.order_by("round__stage__position", "round__number", "number").values_list(
        *("id", "key", "number", "round__stage__position", "round__number", "status", "result", "winner"),
        *("version", "table", "starts_at", "postponed", "running_scores", "running_games"),
    )


@Compiled
def _sides(event: Given) -> QuerySet[Side, Any]:
    sides = Side.objects.filter(match__event=event).exclude(match__status=Status.WAITING.value)
    return sides.order_by("match_id", "position").values_list("match_id", "entrant_id")


@Compiled
def _entrants(event: Given) -> QuerySet[Entrant, Any]:
    entrants = Entrant.objects.filter(event=event).exclude(kind=Entrant.Kind.AUTOMA.value)
    return entrants.order_by("number").values_list("id", "name", "departure")
