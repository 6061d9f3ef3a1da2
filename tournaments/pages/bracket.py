"""Places a bracket's matches on a canvas, and joins each to the one its winner goes to.

Each leg of a tie has a card, and the first is joined to the second. A heat sends others on too, to
other tables. Lines for them would cross, so its card names their matches instead.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from statistics import fmean
from typing import NamedTuple

from tournaments.board.shapes import BoardMatch
from tournaments.board.table_seats import onward_matches
from tournaments.board.wording import round_title

# In pixels. The sizes of cards and seats are repeated in pages.css.
_GUTTER, _HEADING_HEIGHT = 32, 32
_ABOVE_SEATS, _SEAT_HEIGHT, _BELOW_SEATS = 19, 44, 53
_BELOW_THE_FINAL = 1.25  # rows

Onward = Mapping[int, tuple[int, ...]]  # by a heat's id, the match that each of its top places goes to


class _CardSize(NamedTuple):
    width: int
    step: int  # from one row to the next
    middle: int  # where lines meet it


@dataclass(frozen=True, slots=True)
class Route:
    """The matches to light up, by id."""

    own: frozenset[int] = frozenset()
    ahead: frozenset[int] = frozenset()  # reached by winning
    latest: int | None = None


@dataclass(frozen=True, slots=True)
class Card:
    match: BoardMatch
    x: int
    y: int
    labelled: bool  # it differs from its column's heading, as the third-place match does
    onward: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    x: int
    cards: list[Card]


@dataclass(frozen=True, slots=True)
class Drawing:
    title: str
    columns: list[Column]
    joins: dict[tuple[int, int], str]  # an SVG path from each match to the next, by their ids
    width: int
    height: int
    numbers: dict[int, int]  # its matches', by id
    seats: int = 0  # at its largest table, if its matches are tables of several

    @property
    def onward(self) -> Onward:
        return {card.match["id"]: card.onward for column in self.columns for card in column.cards}

    @property
    def id(self) -> str:
        return f"drawing-{self.columns[0].cards[0].match['number']}" if self.columns else "drawing"

    @property
    def lines(self) -> str:
        return "".join(self.joins.values())


def lines_of(drawing: Drawing, route: Route) -> tuple[str, str]:
    """Return the SVG paths of the route so far, and of the road ahead."""
    lit, joins = route.own | route.ahead, drawing.joins.items()
    return (
        "".join(line for ends, line in joins if route.own.issuperset(ends)),
        "".join(line for (feeder, key), line in joins if feeder in lit and key in route.ahead),
    )


def draw_bracket(title: str, matches: Sequence[BoardMatch]) -> Drawing:
    return draw_matches(title, _worth_showing(matches), onward_matches(matches))


def draw_matches(title: str, matches: Sequence[BoardMatch], onward: Onward) -> Drawing:
    seats = max((len(match["sides"]) for match in matches if "by_places" in match), default=0)
    size = _card_size(seats)
    column_step = size.width + _GUTTER
    shown = {match["id"]: match for match in matches}
    feeders = feeders_among(shown)
    rows = _rows(shown, feeders)
    rounds = sorted({match["round"] for match in shown.values()})
    x = {key: rounds.index(match["round"]) * column_step for key, match in shown.items()}
    y = {key: _HEADING_HEIGHT + round(row * size.step) for key, row in rows.items()}
    columns = []
    for index, number in enumerate(rounds):
        keys = sorted((key for key, match in shown.items() if match["round"] == number), key=y.__getitem__)
        label = round_title(shown[keys[0]])
        cards = [
            Card(shown[key], x[key], y[key], round_title(shown[key]) != label, onward.get(key, ()))
            for key in keys
        ]
        columns.append(Column(label, index * column_step, cards))
    elbow = _GUTTER // 2
    joins = {
        (feeder, key): f"M{x[feeder] + size.width} {y[feeder] + size.middle}"
        f"H{x[key] - elbow}V{y[key] + size.middle}H{x[key]}"
        for key in shown
        for feeder in feeders[key]
    }
    return Drawing(
        title,
        columns,
        joins,
        width=max(x.values(), default=0) + size.width,
        height=max(y.values(), default=0) + size.step,
        numbers={key: match["number"] for key, match in shown.items()},
        seats=seats,
    )


def _card_size(seats: int) -> _CardSize:
    if not seats:
        return _CardSize(208, 108, 48)
    height = seats * _SEAT_HEIGHT
    return _CardSize(288, _ABOVE_SEATS + height + _BELOW_SEATS, _ABOVE_SEATS + height // 2)


def feeders_among(matches: Mapping[int, BoardMatch]) -> dict[int, list[int]]:
    return {key: [one for one in leading_to(match) if one in matches] for key, match in matches.items()}


def leading_to(match: BoardMatch) -> list[int]:
    """Return the ids of the matches whose winners it takes, or that of its first leg."""
    sides = match["sides"][:1] if match["leg"] == 2 else [one for one in match["sides"] if one["from_winner"]]
    return [side["from_match"] for side in sides if side["from_match"] and side.get("from_place", 1) == 1]


def first_leg_of(key: int, matches: Mapping[int, BoardMatch]) -> int:
    """Return the match's own id, unless it is a second leg whose first is among these."""
    earlier = leading_to(matches[key]) if matches[key]["leg"] == 2 else []
    return next((one for one in earlier if one in matches), key)


def _worth_showing(matches: Sequence[BoardMatch]) -> list[BoardMatch]:
    """A bye that nothing leads to is left out: its entrant simply starts a round later."""
    shown: dict[int, BoardMatch] = {}
    for match in sorted(matches, key=lambda match: match["round"]):
        byes = [side["bye"] for side in match["sides"]]
        if all(byes) and match["bracket"] == "final":
            continue  # a second final that wasn't needed
        is_fed = any(key in shown for key in leading_to(match))
        if is_fed or not any(byes) or "by_places" in match:
            shown[match["id"]] = match
    return list(shown.values())


def _rows(shown: dict[int, BoardMatch], feeders: dict[int, list[int]]) -> dict[int, float]:
    feeding = {feeder for keys in feeders.values() for feeder in keys}
    ends = [key for key in reversed(shown) if key not in feeding]
    # The final comes before a match between losers, whichever was added first.
    ends.sort(key=lambda key: (-shown[key]["round"], not leading_to(shown[first_leg_of(key, shown)])))
    third_place = {
        key
        for key in ends
        if not feeders[first_leg_of(key, shown)] and shown[key]["round"] == shown[ends[0]]["round"]
    }
    return rows_of_trees(ends, feeders, hanging=third_place, drop=_BELOW_THE_FINAL)


def rows_of_trees(
    ends: Sequence[int], feeders: Mapping[int, list[int]], *, hanging: Collection[int], drop: float
) -> dict[int, float]:
    """Each opening match takes a row of its own, and every other sits midway between its feeders.

    An end that is `hanging` takes none: it goes `drop` rows below the end before it, with its first leg.
    """
    rows: dict[int, float] = {}
    free_rows = count()

    def place(key: int) -> float:
        rows[key] = fmean(map(place, feeders[key])) if feeders[key] else next(free_rows)
        return rows[key]

    for index, end in enumerate(ends):
        if index and end in hanging:
            rows |= dict.fromkeys([end, *feeders[end]], rows[ends[index - 1]] + drop)
        else:
            place(end)
    return rows
