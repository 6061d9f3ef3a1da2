"""One entrant's way through an event: what they have played, what is next, and where winning leads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.board.current import CurrentBoard
from tournaments.board.kinds import kind_of
from tournaments.board.order_of_play import all_matches
from tournaments.board.shapes import BoardEntrant, BoardMatch, BoardSitOut, BoardStage
from tournaments.board.sitting_out import sit_out_of
from tournaments.engine.matches import OPEN
from tournaments.pages.bracket import Route

_MOST_RECENT = 12


class Place(NamedTuple):
    """Where someone stands in their table."""

    group: str
    rank: int
    shared: bool


@dataclass(frozen=True, slots=True)
class Journey:
    entrant: BoardEntrant
    played: list[BoardMatch]
    to_play: list[BoardMatch]  # soonest first
    up_next: list[BoardMatch]
    overdue: list[BoardMatch]
    latest_match: BoardMatch | None  # the one to look for on the page
    sitting_out: BoardSitOut | None
    if_winning: list[BoardMatch]
    route: Route
    place: int | None
    why_no_match: str

    @property
    def next_match(self) -> BoardMatch | None:
        return self.to_play[0] if self.to_play else None

    @property
    def nearby(self) -> list[BoardMatch]:
        """A season may hold hundreds."""
        return [*self.played[-_MOST_RECENT:], *self.to_play[:_MOST_RECENT], *self.if_winning]


def journey_of(current: CurrentBoard, entrant: BoardEntrant) -> Journey:
    order, facts, who = current.order, current.once(_Facts), entrant["id"]
    own, to_play, overdue = order.matches_with(who), order.to_play_by(who), order.overdue_for(who)
    played = [match for match in own if match["status"] == "done" or _is_bye_in_a_table(match)]
    unplayed = [*overdue, *to_play]
    if_winning = _road_from(unplayed[-1], facts.after) if unplayed else []
    latest = next(iter(to_play or overdue or played[-1:]), None)
    return Journey(
        entrant,
        played=played,
        to_play=to_play,
        up_next=order.next_for(who),
        overdue=overdue,
        latest_match=latest,
        sitting_out=sit_out_of(current, who),
        if_winning=if_winning,
        route=Route(_ids(own), _ids(if_winning), latest["id"] if latest else None),
        place=facts.places.get(who),
        why_no_match="" if unplayed else _why_no_match(current, entrant),
    )


def place_in_table(current: CurrentBoard, entrant_id: int) -> Place | None:
    """None until they have played."""
    return current.once(_Facts).standings.get(entrant_id)


class _Facts:
    """What every entrant's journey needs from the whole board."""

    def __init__(self, current: CurrentBoard) -> None:
        board, stages = current.board, current.board["stages"]
        self.after = {
            side["from_match"]: later
            for later in all_matches(board)
            for side in later["sides"]
            if side["from_winner"]
        }
        self.standings = {
            row["entrant"]: Place(group["name"], row["rank"], row["shared"])
            for stage in reversed(stages)
            for group in stage["groups"]
            for row in group["standings"]
            if row["played"]
        }
        self.places = {row["entrant"]: row["rank"] for row in board["placings"]}
        self.has_rounds_to_pair = any(map(_has_rounds_to_pair, stages))
        self.may_take_anyone = any(map(_may_take_anyone, stages))


def _ids(matches: Iterable[BoardMatch]) -> frozenset[int]:
    return frozenset(match["id"] for match in matches)


def _is_bye_in_a_table(match: BoardMatch) -> bool:
    return match["status"] == "bye" and match["group"] is not None


def _road_from(match: BoardMatch, after: Mapping[int | None, BoardMatch]) -> list[BoardMatch]:
    """It ends at the first final: whether there is a second depends on who wins that."""
    road = []
    while match["bracket"] != "final" and match["id"] in after:
        road.append(match := after[match["id"]])
    return road


def _why_no_match(current: CurrentBoard, entrant: BoardEntrant) -> str:
    status = current.board["status"]
    if entrant["withdrawn"]:
        return _("Disqualified.") if entrant["disqualified"] else _("Left the event.")
    if status != "running":
        return _("Entered. The draw hasn’t been made yet.") if status == "draft" else ""
    if not may_play_again(current, entrant["id"]):
        return _("No more matches to play.")
    if current.once(_Facts).has_rounds_to_pair:
        return _("Waiting for the next round to be paired.")
    return _("No next match yet.")


def may_play_again(current: CurrentBoard, entrant_id: int) -> bool:
    """Whether someone with no match to play may still be given one."""
    facts, own = current.once(_Facts), current.order.matches_with(entrant_id)
    has_left_the_knockout = any(match["group"] is None for match in own)
    return not has_left_the_knockout and (facts.has_rounds_to_pair or facts.may_take_anyone)


def _has_rounds_to_pair(stage: BoardStage) -> bool:
    return max((match["round"] for match in stage["matches"]), default=0) < stage["rounds"]


def _may_take_anyone(stage: BoardStage) -> bool:
    return kind_of(stage).never_ends or any(
        not (side["entrant"] or side["bye"] or side["from_match"])
        for match in stage["matches"]
        if match["status"] in OPEN
        for side in match["sides"]
    )
