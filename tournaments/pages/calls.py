"""Says what is calling a player just now. Their page lists it, and chime.js rings for whatever is new."""

from collections.abc import Collection
from typing import Any

from tournaments.board.current import CurrentBoard
from tournaments.board.order_of_play import entrants_in
from tournaments.board.shapes import BoardEntrant, BoardMatch, SeatDocument
from tournaments.pages.seat_forms import SeatForms


def calls_to_seat(seat: SeatDocument, forms: SeatForms) -> list[str]:
    if seat["mode"] == "online":
        return [_turn(seat["deadline"])] if seat["actions"] else []
    return _matches(forms.current, seat["entrant"]) if seat["up_next"] else []


def calls_to_follower(current: CurrentBoard, entrant: BoardEntrant, member: str) -> list[str]:
    """For the public page, where a game shows whom it waits for."""
    people = [member] if member else [one["name"] for one in entrant.get("members", ())]
    people = people or [entrant.get("manager") or entrant["name"]]
    turns = [_turn(play.get("deadline")) for play in _plays(current, entrant["id"]) if _awaits(play, people)]
    return turns + _matches(current, entrant["id"])


def _plays(current: CurrentBoard, entrant: int) -> list[Any]:
    if not (game := current.board["game"]):
        return []
    plays = [game["play"], *(pod["play"] for pod in game.get("pods", ()))]
    return [*filter(None, plays), *(m["play"] for m in current.order.next_for(entrant) if "play" in m)]


def _awaits(play: Any, people: Collection[str]) -> bool:
    return any(name in people for name in play["waiting_for"])


def _turn(deadline: str | None) -> str:
    """All the turns against one clock are one call."""
    return f"clock-{deadline}" if deadline else "turn"


def _matches(current: CurrentBoard, entrant: int | None) -> list[str]:
    """With a timetable, a match waits to be called to a table. Without, it is on once everyone is free."""
    host, order = current.host, current.order
    own = [m for m in order.next_for(entrant) if not (host and host.is_refereed and host.covers_match(m))]
    if current.board["timetable"]:
        return [f"{_match(match)}-at-{match['table']}" for match in own if match["status"] == "playing"]
    return [_match(match) for match in own if order.can_start(match)]


def _match(match: BoardMatch) -> str:
    """Another opponent makes it another call."""
    return "-".join(map(str, ["match", match["id"], *sorted(entrants_in(match))]))
