"""What is asked of the stages whose rounds are seated at tables of several."""

from tournaments.board.current import CurrentBoard
from tournaments.board.shapes import Board, BoardStage
from tournaments.engine.stages.kind import Kind


def seats_rounds(kind: Kind) -> bool:
    """Whether its rounds are seated at tables, where others are paired."""
    return kind.seater is not None


def leavers(current: CurrentBoard) -> frozenset[int | None]:
    """Return those who have left the event. They keep their seats at a table that has begun."""
    return frozenset(entrant["id"] for entrant in current.board["entrants"] if entrant["withdrawn"])


def unseated(board: Board, stage: BoardStage) -> dict[int, str]:
    """Return the names, by entrant, of those who came or came back once its latest round had begun."""
    number = max((match["round"] for match in stage["matches"]), default=0)
    known = {side["entrant"] for one in stage["matches"] if one["round"] == number for side in one["sides"]}
    known |= {
        one["entrant"]
        for one in board["sit_outs"]
        if one["round"] == number and board["stages"][one["stage"]] is stage
    }
    rows = (row for group in stage["groups"] for row in group["standings"]) if number else ()
    return {row["entrant"]: row["name"] for row in rows if not (row["entrant"] in known or row["withdrawn"])}
