"""What the desk asks of a board's stages."""

from tournaments.board.current import CurrentBoard
from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardMatch, BoardStage
from tournaments.store.queries import stages_of


def stages_need_names(board: Board) -> bool:
    """Whether labels such as “Round 1” or “Final” could mean several stages."""
    tables = sum(bool(stage["groups"]) for stage in board["stages"])
    return tables > 1 or len(board["stages"]) - tables > 1


def stage_names(current: CurrentBoard) -> dict[int, str]:
    """Return each match's stage by the match's id, or nothing if the labels say enough."""
    stages = current.board["stages"] if stages_need_names(current.board) else []
    return {match["id"]: stage["name"] for stage in stages for match in stage["matches"]}


def on_away_goals(current: CurrentBoard) -> set[int]:
    """Return the ids of the second legs in which away goals split a level aggregate."""
    stages = (stage for stage in current.board["stages"] if stage["away_goals"])
    return {match["id"] for stage in stages for match in stage["matches"] if match["leg"] == 2}


def has_lots_to_come(current: CurrentBoard) -> bool:
    """The board shows a bracket's lots only once it has its entrants."""
    waiting = {at for at, stage in enumerate(current.board["stages"]) if not stage["has_entrants"]}
    stages = [row.live for row in stages_of(current.event) if row.position in waiting] if waiting else []
    return any(stage.rules.entry and stage.rules.entry.lots for stage in stages)


def has_fresh_lots(board: Board) -> bool:
    """Whether Cupboard has drawn all of a bracket's lots, and nothing has been played on them."""
    return board["status"] == "running" and any(
        {lot["by"] for lot in stage["lots"]} == {"lots"}
        and not any(match["status"] == "done" for match in stage["matches"])
        for stage in board["stages"]
    )


def paired_stages(board: Board) -> list[BoardStage]:
    """Return the stages that are paired round by round, and have their entrants."""
    return [stage for stage in board["stages"] if kind_of(stage).pairer and stage["has_entrants"]]


def plays_at_tables(board: Board) -> bool:
    """Whether any of its matches has several sides, to be put in order."""
    return any("by_places" in match for stage in board["stages"] for match in stage["matches"][:1])


def members_of(stage: BoardStage) -> set[int]:
    return {row["entrant"] for group in stage["groups"] for row in group["standings"]}


def rounds_paired(stage: BoardStage) -> int:
    return max((match["round"] for match in stage["matches"]), default=0)


def latest_round(stage: BoardStage) -> list[BoardMatch]:
    number = rounds_paired(stage)
    return [match for match in stage["matches"] if match["round"] == number]


def has_a_bye_to_take(board: Board) -> bool:
    """Whether the event opens with a bracket in which a late entrant could play someone who had a bye."""
    return board["status"] == "running" and any(
        side["bye"] and side["from_match"] is None
        for stage in board["stages"][:1]
        if not stage["groups"]
        for match in stage["matches"]
        for side in match["sides"]
    )
