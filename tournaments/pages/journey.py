"""One entrant's way through an event: what they have played, what is next, and where winning leads."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.board.order_of_play import OrderOfPlay, all_matches
from tournaments.board.shapes import Board, BoardEntrant, BoardMatch, BoardSitOut, BoardStage, Standing
from tournaments.board.sitting_out import sit_out_of
from tournaments.engine.resolver import OPEN
from tournaments.engine.rules import StageKind

_MOST_RECENT = 12


@dataclass(frozen=True, slots=True)
class Journey:
    entrant: BoardEntrant
    played: list[BoardMatch]
    to_play: list[BoardMatch]  # soonest first
    up_next: list[BoardMatch]
    overdue: list[BoardMatch]
    sitting_out: BoardSitOut | None
    if_winning: list[BoardMatch]
    group: str | None
    standing: Standing | None
    place: int | None
    why_no_match: str

    @property
    def next_match(self) -> BoardMatch | None:
        return self.to_play[0] if self.to_play else None

    @property
    def latest_match(self) -> BoardMatch | None:
        """The one to look for on the page."""
        return next(iter(self.to_play or self.overdue or self.played[-1:]), None)

    @property
    def nearby(self) -> list[BoardMatch]:
        """A season may hold hundreds."""
        return [*self.played[-_MOST_RECENT:], *self.to_play[:_MOST_RECENT], *self.if_winning]


def journey_of(order: OrderOfPlay, entrant: BoardEntrant) -> Journey:
    board, matches = order.board, all_matches(order.board)
    own = [match for match in matches if plays_in(match, entrant["id"])]
    to_play = order.to_play_by(entrant["id"])
    overdue = order.overdue_for(entrant["id"])
    unplayed = [*overdue, *to_play]
    rows = (
        (group["name"], row)
        for stage in board["stages"]
        for group in stage["groups"]
        for row in group["standings"]
        if row["entrant"] == entrant["id"] and row["played"]
    )
    group, standing = next(rows, (None, None))
    return Journey(
        entrant,
        played=[match for match in own if match["status"] == "done" or _is_bye_in_a_table(match)],
        to_play=to_play,
        up_next=order.next_for(entrant["id"]),
        overdue=overdue,
        sitting_out=sit_out_of(order, entrant["id"]),
        if_winning=_road_from(unplayed[-1], matches) if unplayed else [],
        group=group,
        standing=standing,
        place=next((row["rank"] for row in board["placings"] if row["entrant"] == entrant["id"]), None),
        why_no_match="" if unplayed else _why_no_match(board, entrant, own),
    )


def plays_in(match: BoardMatch, entrant: int) -> bool:
    return any(side["entrant"] == entrant for side in match["sides"])


def _is_bye_in_a_table(match: BoardMatch) -> bool:
    return match["status"] == "bye" and match["group"] is not None


def _road_from(match: BoardMatch, matches: list[BoardMatch]) -> list[BoardMatch]:
    """It ends at the first final: whether there is a second depends on who wins that."""
    after = {side["from_match"]: later for later in matches for side in later["sides"] if side["from_winner"]}
    road = []
    while match["bracket"] != "final" and match["id"] in after:
        road.append(match := after[match["id"]])
    return road


def _why_no_match(board: Board, entrant: BoardEntrant, own: list[BoardMatch]) -> str:
    if entrant["withdrawn"]:
        return _("Disqualified.") if entrant["disqualified"] else _("Left the event.")
    if board["status"] != "running":
        return _("Entered. The draw hasn’t been made yet.") if board["status"] == "draft" else ""
    if not any(match["group"] is None for match in own):  # or their knockout is behind them
        if any(map(_has_rounds_to_pair, board["stages"])):
            return _("Waiting for the next round to be paired.")
        if any(map(_may_take_anyone, board["stages"])):
            return _("No next match yet.")
    return _("No more matches to play.")


def _has_rounds_to_pair(stage: BoardStage) -> bool:
    return max((match["round"] for match in stage["matches"]), default=0) < stage["rounds"]


def _may_take_anyone(stage: BoardStage) -> bool:
    return stage["kind"] == StageKind.LEADERBOARD or any(
        not (side["entrant"] or side["bye"] or side["from_match"])
        for match in stage["matches"]
        if match["status"] in OPEN
        for side in match["sides"]
    )
