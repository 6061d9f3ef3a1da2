"""One entrant's way through an event: what they have played, what is next, and where winning leads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.board.chains import is_chain, title_in
from tournaments.board.current import CurrentBoard
from tournaments.board.kinds import kind_of
from tournaments.board.order_of_play import all_matches, entrants_in, has_a_bye
from tournaments.board.place_standings import goes_by_places
from tournaments.board.shapes import BoardEntrant, BoardMatch, BoardSide, BoardSitOut, BoardStage
from tournaments.board.sitting_out import sit_out_of
from tournaments.board.wording import points_in_words
from tournaments.engine.matches import OPEN
from tournaments.pages.bracket import Route, leading_to
from tournaments.pages.labels import labelled_order

_MOST_RECENT = 12


class Place(NamedTuple):
    """Where someone stands in the table of the stage that they are in."""

    stage: str  # empty unless it needs saying
    group: str  # its title, if the stage has several
    rank: int
    shared: bool
    points: str = ""  # in words, where they come from places at tables


class Opponent(NamedTuple):
    side: BoardSide
    hopefuls: list[str]  # the two that it may be, once both are known


@dataclass(frozen=True, slots=True)
class Journey:
    entrant: BoardEntrant
    played: list[BoardMatch]
    to_play: list[BoardMatch]  # soonest first
    meetings: list[tuple[BoardMatch, list[Opponent]]]  # those up next
    overdue: list[BoardMatch]
    latest_match: BoardMatch | None  # the one to look for on the page
    stage: str  # the name of that match's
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
    order, facts, who = labelled_order(current), current.once(_Facts), entrant["id"]
    own, to_play, overdue = order.matches_with(who), order.to_play_by(who), order.overdue_for(who)
    played = [match for match in own if match["status"] == "done" or _is_bye_in_a_table(match)]
    unplayed = [*overdue, *to_play]
    if_winning = _road_from(unplayed[-1], facts.after) if unplayed else []
    latest = next(iter(to_play or overdue or played[-1:]), None)
    return Journey(
        entrant,
        played=played,
        to_play=to_play,
        meetings=[(match, _opponents(match, who, facts.matches)) for match in order.next_for(who)],
        overdue=overdue,
        latest_match=latest,
        stage=facts.stage_of_match[latest["id"]] if latest else "",
        sitting_out=sit_out_of(current, who),
        if_winning=[match for match in if_winning if not has_a_bye(match)],
        route=Route(_ids(own), _ids(if_winning), latest["id"] if latest else None),
        place=facts.places.get(who),
        why_no_match="" if unplayed else _why_no_match(current, entrant),
    )


def place_in_table(current: CurrentBoard, entrant_id: int) -> Place | None:
    """None until they have played, and once they have gone on to a bracket."""
    return current.once(_Facts).standings.get(entrant_id)


class _Facts:
    """What every entrant's journey needs from the whole board."""

    def __init__(self, current: CurrentBoard) -> None:
        board = labelled_order(current).board
        stages, named = board["stages"], is_chain(board)
        self.after = {earlier: later for later in all_matches(board) for earlier in leading_to(later)}
        self.matches = {match["id"]: match for match in all_matches(board)}
        self.stage_of_match = {match["id"]: stage["name"] for stage in stages for match in stage["matches"]}
        self.standings: dict[int, Place | None] = {}
        self.latest_stage: dict[int, BoardStage] = {}
        for stage in stages:
            by_places = goes_by_places(stage)
            for group in stage["groups"]:
                for row in group["standings"]:
                    points = points_in_words(row["points"]) if by_places else ""
                    title = title_in(stage, group["name"])
                    place = Place(stage["name"] * named, title, row["rank"], row["shared"], points)
                    self.standings[row["entrant"]] = place if row["played"] else None
                    self.latest_stage[row["entrant"]] = stage
            playing = {one for match in stage["matches"] for one in entrants_in(match)}
            self.latest_stage |= dict.fromkeys(playing, stage)
            if not stage["groups"]:
                self.standings |= dict.fromkeys(playing)
        self.best_places = {one: at for stage in stages for one, at in _best_places(stage).items()}
        self.places = {row["entrant"]: row["rank"] for row in board["placings"]}
        self.with_rounds_to_pair = {stage["name"] for stage in stages if _has_rounds_to_pair(stage)}
        self.with_room = [stage for stage in stages if _may_take_anyone(stage)]


def _opponents(match: BoardMatch, entrant_id: int, matches: Mapping[int, BoardMatch]) -> list[Opponent]:
    if "by_places" in match:
        return []  # its card lists the whole table
    found = []
    for side in (one for one in match["sides"] if one["entrant"] != entrant_id):
        feeder = side.get("awaits", side)["from_match"]
        earlier = None if side["entrant"] or side["bye"] else matches.get(feeder or 0)
        names = [one["name"] for one in earlier["sides"] if one["name"]] if earlier else []
        found.append(Opponent(side, names if len(names) == 2 else []))
    return found


def _ids(matches: Iterable[BoardMatch]) -> frozenset[int]:
    return frozenset(match["id"] for match in matches)


def _is_bye_in_a_table(match: BoardMatch) -> bool:
    return match["status"] == "bye" and match["group"] is not None


def _road_from(match: BoardMatch, after: Mapping[int, BoardMatch]) -> list[BoardMatch]:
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
    facts = current.once(_Facts)
    if (stage := facts.latest_stage.get(entrant["id"])) and stage["name"] in facts.with_rounds_to_pair:
        if goes_by_places(stage):
            return _("Waiting for the next round to be seated.")
        return _("Waiting for the next round.")
    if stage is None and (joined := _joined_later(current, entrant)):
        return _("Joins in %s, once its other entrants are known.") % joined
    if stage and not stage["groups"] and (later := _stages_open_to(facts, stage, entrant["id"])):
        return _("Waiting for the draw of %s.") % later[0]
    return _("No next match yet.")


def _joined_later(current: CurrentBoard, entrant: BoardEntrant) -> str:
    """Return the name of the stage that takes their seed, if one does."""
    names = (
        stage["name"]
        for stage in current.once(_Facts).with_room
        for source in stage["sources"]
        if source["stage"] is None and source["first"] <= entrant["seed"] <= source["last"]
    )
    return next(names, "")


def may_play_again(current: CurrentBoard, entrant_id: int) -> bool:
    """Whether someone with no match to play may still be given one."""
    facts = current.once(_Facts)
    if (stage := facts.latest_stage.get(entrant_id)) is None:
        return bool(facts.with_rounds_to_pair or facts.with_room)
    if stage["name"] in facts.with_rounds_to_pair or kind_of(stage).never_ends:
        return True
    return bool(_stages_open_to(facts, stage, entrant_id))


def _stages_open_to(facts: _Facts, stage: BoardStage, entrant_id: int) -> list[str]:
    """Return the names of the later stages that may yet take someone from this one."""
    with_room = {later["name"] for later in facts.with_room}
    runs = [run for run in stage["onward"] if run["stage"] in with_room]
    if not stage["groups"]:
        return [run["stage"] for run in runs if entrant_id in run["entrants"]]
    return [run["stage"] for run in runs if facts.best_places.get(entrant_id, 1) <= run["last"]]


def _best_places(stage: BoardStage) -> dict[int, int]:
    """Return the best place that each can still take: the first, until their group has finished."""
    in_play = {match["group"] for match in stage["matches"] if match["status"] in OPEN}
    places = {}
    for group in stage["groups"]:
        rows, above = group["standings"], dict[int, int]()
        for count, row in enumerate(row for row in rows if not row["withdrawn"]):
            above.setdefault(row["rank"], count)
        for row in rows:
            places[row["entrant"]] = 1 + (0 if group["name"] in in_play else above.get(row["rank"], 0))
    return places


def _has_rounds_to_pair(stage: BoardStage) -> bool:
    return max((match["round"] for match in stage["matches"]), default=0) < stage["rounds"]


def _may_take_anyone(stage: BoardStage) -> bool:
    return (
        not stage["has_entrants"]
        or kind_of(stage).never_ends
        or any(
            not (side["entrant"] or side["bye"] or side["from_match"])
            for match in stage["matches"]
            if match["status"] in OPEN
            for side in match["sides"]
        )
    )
