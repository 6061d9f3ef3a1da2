"""What the preview of a draw shows of each stage."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.board.chains import title_in
from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardMatch, BoardStage
from tournaments.board.sports import sport_of_match
from tournaments.board.timetable import where_played
from tournaments.board.wording import side_name
from tournaments.services.events.source_wording import source_in_words


@dataclass(frozen=True, slots=True)
class Tile:
    title: str
    lines: list[str]


@dataclass(frozen=True, slots=True)
class PreviewedStage:
    name: str
    parts: dict[str, list[Tile]] = field(default_factory=dict)  # by heading, which may be empty
    sources: list[str] = field(default_factory=list)  # of one that waits for its entrants


def previewed_stages(board: Board) -> list[PreviewedStage]:
    return [
        PreviewedStage(stage["name"], sources=_sources(board, stage))
        if position and (not stage["has_entrants"] or any(one["stage"] for one in stage["sources"]))
        else PreviewedStage(stage["name"], _drawn(stage))
        for position, stage in enumerate(board["stages"])
    ]


def _sources(board: Board, stage: BoardStage) -> list[str]:
    of_pods = {one["name"] for one in board["stages"] if kind_of(one).is_of_pods}
    grouped = {
        one["name"]
        for one in board["stages"]
        if len(one["groups"]) > 1 or any(match["pool"] for match in one["matches"])
    }
    return [
        source_in_words(
            *(one["stage"], one["first"], one["last"], one["best"]),
            has_groups=one["stage"] in grouped,
            of_pods=one["stage"] in of_pods,
        )
        for one in stage["sources"]
    ]


def _drawn(stage: BoardStage) -> dict[str, list[Tile]]:
    if len(groups := stage["groups"]) > 1:
        return {
            "": [Tile(title_in(stage, g["name"]), [row["name"] for row in g["standings"]]) for g in groups]
        }
    if kind_of(stage).draws_opponents and not kind_of(stage).pairer:
        return {"": _opponents(stage["matches"])}
    # A smaller bracket beside others begins in a later round.
    pools: dict[str, list[BoardMatch]] = defaultdict(list)
    for match in stage["matches"]:
        pools[match["pool"] or ""].append(match)
    return {title_in(stage, pool): _opening_round(pools[pool]) for pool in sorted(pools, key=_by_letter)}


def _by_letter(name: str) -> tuple[int, str]:
    return len(name), name


def _opening_round(matches: list[BoardMatch]) -> list[Tile]:
    first = min(match["round"] for match in matches)
    opening = (one for one in matches if one["round"] == first and one["bracket"] in (None, "winners"))
    if "by_places" in matches[0]:
        return _tables(list(opening), [one for one in matches if one["round"] > first])
    return [
        Tile(
            ("sport" in match and where_played(match)) or match["label"], list(map(side_name, match["sides"]))
        )
        for match in opening
    ]


def _tables(opening: list[BoardMatch], later: list[BoardMatch]) -> list[Tile]:
    def names(*matches: BoardMatch) -> list[str]:
        return [side["name"] for match in matches for side in match["sides"] if side["name"]]

    tiles = [
        *(Tile(where_played(m) or m["label"], names(m)) for m in opening if m["status"] != "bye"),
        Tile(_("Sitting out"), names(*(match for match in opening if match["status"] == "bye"))),
        Tile(_("Starting in a later round"), names(*later)),
    ]
    return [tile for tile in tiles if tile.lines]


def _opponents(matches: list[BoardMatch]) -> list[Tile]:
    met: dict[str, list[str]] = defaultdict(list)
    for match in sorted(matches, key=lambda one: one["round"]):
        home, away = map(side_name, match["sides"])
        has_grounds = sport_of_match(match).words.are_of_goals
        met[home].append(_("%s, at home") % away if has_grounds else away)
        met[away].append(_("%s, away") % home if has_grounds else home)
    return [Tile(name, met[name]) for name in sorted(met, key=str.casefold)]
