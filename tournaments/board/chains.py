"""How a board's stages hang together, and the words that tell them apart."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardMatch, BoardSource, BoardStage


def has_own_stages(options: Mapping[str, Any]) -> bool:
    """Whether the organiser chained the stages, and named them."""
    return len(options.get("stages") or ()) > 1


def is_chain(board: Board) -> bool:
    """Whether readers need its stages' names. One stage, or a format's table and knockout, need none."""
    has_tables = [bool(stage["groups"]) for stage in board["stages"]]
    return len(has_tables) > 1 and (has_tables != [True, False] or has_own_stages(board["options"]))


def depths(board: Board) -> list[int]:
    """Return how many stages lead up to each. Those that are played side by side have as many."""
    found: dict[str | None, int] = {None: -1}
    for position, stage in enumerate(board["stages"]):
        earlier = (found[source["stage"]] for source in stage["sources"])
        found[stage["name"]] = 1 + max(earlier, default=position - 1)
    return [found[stage["name"]] for stage in board["stages"]]


def deciding_stage(board: Board) -> int:
    """Return the position of the stage that gives first place."""
    deciding, stages = 0, board["stages"]
    for position, stage in enumerate(stages):
        from_the_top = {source["stage"] for source in stage["sources"] if source["first"] == 1}
        if not stage["sources"] or from_the_top & {None, stages[deciding]["name"]}:
            deciding = position
    return deciding


def within(*names: str | None) -> str:
    """Join a name to those of what it is part of, as in "Gold · Final"."""
    return " · ".join(dict.fromkeys(filter(None, names)))


def part_title(name: str | None, *, is_a_pod: bool) -> str:
    """Return what people call a group or a pool. It is empty if its stage has only the one."""
    return (_("Pod %s") if is_a_pod else _("Group %s")) % name if name else ""


def title_in(stage: BoardStage, name: str | None) -> str:
    return part_title(name, is_a_pod=kind_of(stage).is_of_pods)


def group_of(match: BoardMatch) -> str:
    return part_title(match["group"], is_a_pod="pod" in match)


def pool_of(match: BoardMatch) -> str:
    return part_title(match["pool"], is_a_pod="pod" in match)


def with_full_labels(board: Board) -> Board:
    """Return the board for lists that mix stages: each label says its stage and pool, where that helps."""
    named = is_chain(board)
    if not named and not any(match["pool"] for stage in board["stages"] for match in stage["matches"]):
        return board

    def labelled(stage: BoardStage, match: BoardMatch) -> BoardMatch:
        return {**match, "label": within(stage["name"] * named, pool_of(match), match["label"])}

    stages: list[BoardStage] = [
        {**stage, "matches": [labelled(stage, match) for match in stage["matches"]]}
        for stage in board["stages"]
    ]
    return {**board, "stages": stages}


def stage_notes(board: Board, stage: BoardStage) -> list[str]:
    """Say where a chain's stage takes its entrants from, what they bring, and what it waits for."""
    if not is_chain(board):
        return []
    notes = []
    if stage["sources"]:
        notes.append(_("Takes %s.") % "; ".join(_source(board, source) for source in stage["sources"]))
    if stage["carry"]:
        notes.append(_("Those who have already met bring that result with them, and don’t meet again."))
    earlier = dict.fromkeys(source["stage"] for source in stage["sources"] if source["stage"])
    if earlier and not stage["has_entrants"] and board["status"] == "running":
        notes.append(_("Waiting for those places to be decided in %s.") % ", ".join(earlier))
    return notes


def _source(board: Board, source: BoardSource) -> str:
    is_one = source["first"] == source["last"]
    if source["stage"] is None:
        return (_("seed %(first)d") if is_one else _("seeds %(first)d to %(last)d")) % source
    earlier = next(stage for stage in board["stages"] if stage["name"] == source["stage"])
    places = (_("place %(first)d") if is_one else _("places %(first)d to %(last)d")) % source
    if source["best"]:
        message = _("the best %(best)d in %(places)s of the groups in %(stage)s")
    elif len(earlier["groups"]) > 1 or any(match["pool"] for match in earlier["matches"]):
        message = _("%(places)s of each group in %(stage)s")
        if kind_of(earlier).is_of_pods:
            message = _("%(places)s of each pod in %(stage)s")
    else:
        message = _("%(places)s in %(stage)s")
    return message % {**source, "places": places}
