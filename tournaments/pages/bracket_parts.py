"""Cuts a bracket into parts that each fill one screen or sheet, whatever its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tournaments.board.shapes import BoardMatch
from tournaments.pages.bracket import Column, Drawing, feeders_among, first_leg_of, rows_of_trees

_FEWEST_CLOSING_ROUNDS = 3  # so that a final is never alone in its part
_MOST_ROUNDS_OF_HEATS = 3  # whose lines hold a place and an origin too
_GUTTER = 0.1  # of a column's width; repeated in bracket-part.css
_BELOW_THE_FINAL = 1.5  # rows


@dataclass(frozen=True, slots=True)
class PlacedMatch:
    match: BoardMatch
    column: int
    row: float
    labelled: bool  # it differs from its column's heading
    leads_to: int | None  # the number of the winner's next match, if that is in another part
    onward: tuple[int, ...]  # a heat's instead: that of each who goes on, wherever it is


@dataclass(frozen=True, slots=True)
class BracketPart:
    title: str
    headings: list[str]
    cards: list[PlacedMatch]
    rows: float
    lines: str  # an SVG path, measured in columns and rows
    seats: int = 0  # at its largest table, if its matches are tables of several
    numbers: Mapping[int, int] = field(default_factory=dict)  # of the heats that feed its own, by id

    @property
    def height(self) -> float:
        """In rows of two-sided matches."""
        return self.rows * _row_height(self.seats)

    @property
    def matches(self) -> list[BoardMatch]:
        return [card.match for card in self.cards]


def cut_bracket(drawing: Drawing, rounds: int) -> list[BracketPart]:
    """Earliest first. A part is at most `rounds` wide, and as tall as a full bracket of that many."""
    if drawing.seats:
        return _cut_heats(drawing, int(2 ** (rounds - 1) / _row_height(drawing.seats)))
    shown = {card.match["id"]: card.match for column in drawing.columns for card in column.cards}
    next_match = {
        side["from_match"]: match["number"]
        for match in shown.values()
        for side in match["sides"]
        if side["from_winner"]
    }
    parts = []
    for columns in _bands(drawing.columns, rounds):
        band = _Band(columns, next_match)
        parts += [band.part(drawing.title, ends) for ends in band.ends_by_part(2 ** (rounds - 1))]
    return parts


def _row_height(seats: int) -> float:
    return max(1, seats / 2)


def _cut_heats(drawing: Drawing, most_rows: int) -> list[BracketPart]:
    """Each band takes as many rounds as fit, and the last reaches back so that the final isn't alone."""
    columns, parts, start = drawing.columns, [], 0

    def fits(first: int, end: int) -> bool:
        return end - first <= _MOST_ROUNDS_OF_HEATS and _Band(columns[first:end], {}).tallest <= most_rows

    while start < len(columns):
        end = start + 1
        while end < len(columns) and fits(start, end + 1):
            end += 1
        while end == len(columns) and start and fits(start - 1, end):
            start -= 1
        band, start = _Band(columns[start:end], {}), end
        for part in (band.part(drawing.title, ends) for ends in band.ends_by_part(most_rows)):
            feeders = (side["from_match"] for match in part.matches for side in match["sides"])
            numbers = {key: drawing.numbers[key] for key in feeders if key}
            parts.append(replace(part, seats=drawing.seats, numbers=numbers))
    return parts


def _bands(columns: Sequence[Column], rounds: int) -> Iterator[Sequence[Column]]:
    """A tie's legs stay together."""
    legs, first = [column.cards[0].match["leg"] for column in columns], 0
    while first < len(columns):
        start = max(0, min(first, len(columns) - _FEWEST_CLOSING_ROUNDS))
        if legs[start] == 2 and start:
            start -= 1
        first = start + rounds
        if first < len(columns) and legs[first] == 2:
            first -= 1
        yield columns[start:first]


class _Band:
    """Some neighbouring rounds. Within them the matches form trees, each with one match at its end."""

    def __init__(self, columns: Sequence[Column], next_match: Mapping[int | None, int]) -> None:
        self._headings, self._next_match = [column.label for column in columns], next_match
        self._cards = {card.match["id"]: card for column in columns for card in column.cards}
        self._column = {card.match["id"]: at for at, column in enumerate(columns) for card in column.cards}
        self._matches = {key: card.match for key, card in self._cards.items()}
        self._feeders = feeders_among(self._matches)

    @property
    def tallest(self) -> int:
        return max(map(self._height, self._cards))

    def ends_by_part(self, most_rows: int) -> list[list[int]]:
        feeding = {feeder for feeders in self._feeders.values() for feeder in feeders}
        parts: list[list[int]] = []
        room = 0
        for end in sorted(self._cards.keys() - feeding, key=lambda key: self._cards[key].y):
            height = 0 if parts and self._hangs_below(end) else self._height(end)
            if height > room:
                parts.append([])
                room = most_rows
            parts[-1].append(end)
            room -= height
        return parts

    def _height(self, key: int) -> int:
        return sum(map(self._height, self._feeders[key])) or 1

    def _hangs_below(self, key: int) -> bool:
        """As the third-place match does: it has no row of its own, and nothing leads on from it."""
        is_fed = self._feeders[first_leg_of(key, self._matches)]
        return self._cards[key].labelled and not is_fed and key not in self._next_match

    def part(self, title: str, ends: Sequence[int]) -> BracketPart:
        hanging = [end for end in ends if self._hangs_below(end)]
        rows = rows_of_trees(ends, self._feeders, hanging=hanging, drop=_BELOW_THE_FINAL)
        cards = [
            PlacedMatch(
                self._cards[key].match,
                self._column[key],
                row,
                self._cards[key].labelled,
                self._next_match.get(key) if key in ends else None,
                self._cards[key].onward,
            )
            for key, row in rows.items()
        ]
        lines = "".join(
            f"M{self._column[feeder] + 1 - _GUTTER:g} {rows[feeder] + 0.5:g}"
            f"H{self._column[key] - _GUTTER / 2:g}V{rows[key] + 0.5:g}H{self._column[key]}"
            for key in rows
            for feeder in self._feeders[key]
        )
        cards.sort(key=lambda card: (card.column, card.row))
        return BracketPart(title, self._headings, cards, max(rows.values()) + 1, lines)
