"""The desk's panel for each stage in play that is paired or seated round by round."""

from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from tournaments.admin.stage_questions import latest_round, members_of, paired_stages, rounds_paired
from tournaments.board.attention import rounds_to_pair
from tournaments.board.kinds import kind_of
from tournaments.board.seating import seats_rounds, unseated
from tournaments.board.shapes import (
    Board,
    BoardMatch,
    BoardPairing,
    BoardSitOut,
    BoardStage,
    ByeOffer,
    Unpaired,
)
from tournaments.engine.matches import OPEN
from tournaments.models import SitOut

_MOST_PAIRED_BY_BUTTON = 3


class SwissRound(NamedTuple):
    stage: str
    number: int
    rounds: int
    next: int | None  # the round that can be paired now
    matches: list[BoardMatch]
    bye_offers: list[ByeOffer]
    unpaired: list[Unpaired]
    is_seated: bool
    unseated: list[str]
    reported: Collection[int]  # the ids of the event's matches that have a report
    pairing: BoardPairing | None
    half_byes: list[BoardSitOut]  # in this round and the next

    @property
    def begun(self) -> bool:
        return any(match["status"] == "done" and not match["by_withdrawal"] for match in self.matches)

    @property
    def is_in_play(self) -> bool:
        return self.begun or any(
            one["status"] == "playing" or one["id"] in self.reported for one in self.matches
        )

    @property
    def byes(self) -> list[BoardMatch]:
        return [match for match in self.matches if match["status"] == "bye"]

    @property
    def can_pair_now(self) -> bool:
        return bool(self.bye_offers or self.unpaired[1:])

    @property
    def late_pairs(self) -> list[tuple[Unpaired, Unpaired]]:
        """Every two who have no match, while they are few enough for a button each."""
        return list(combinations(self.unpaired, 2)) if len(self.unpaired) <= _MOST_PAIRED_BY_BUTTON else []

    @property
    def ends_the_stage(self) -> bool:
        is_over = self.begun and not any(match["status"] in OPEN for match in self.matches)
        return is_over and self.number >= self.rounds and not self.unpaired


def swiss_rounds(board: Board, reported: Collection[int]) -> list[SwissRound]:
    due = {one.stage: one.number for one in rounds_to_pair(board)}
    latest = [
        SwissRound(
            stage["name"],
            rounds_paired(stage),
            stage["rounds"],
            due.get(stage["name"]),
            latest_round(stage),
            [offer for offer in board["bye_offers"] if offer["entrant"] in members_of(stage)],
            [one for one in board["unpaired"] if board["stages"][one["stage"]] is stage],
            is_seated := seats_rounds(kind_of(stage)),
            list(unseated(board, stage).values()) if is_seated else [],
            reported,
            stage.get("pairing"),
            _half_byes(board, stage),
        )
        for stage in (paired_stages(board) if board["status"] == "running" else ())
    ]
    return [one for one in latest if not one.ends_the_stage]


def _half_byes(board: Board, stage: BoardStage) -> list[BoardSitOut]:
    rows = (row for row in board["sit_outs"] if row["kind"] == SitOut.Kind.HALF_BYE)
    own = [row for row in rows if board["stages"][row["stage"]] is stage]
    paired = rounds_paired(stage) if own else 0
    return [row for row in own if row["round"] in (paired, paired + 1)]
