"""Cuts a bracket that is too tall for a phone into sections, each of which sends one winner on."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.core.paginator import Page

from tournaments.board.shapes import BoardMatch
from tournaments.engine.matches import PLAYABLE
from tournaments.pages.bracket import Drawing, draw_matches, feeders_among
from tournaments.pages.paging import page_of

# A row is an opening match, so 64 entrants are drawn whole and more are cut into sections of 32.
_MOST_ROWS_WHOLE, _MOST_ROWS_IN_A_SECTION = 32, 16
_SECTIONS_PER_PAGE = 8


@dataclass(frozen=True, slots=True)
class Section:
    number: int
    drawing: Drawing
    to_play: int


@dataclass(frozen=True, slots=True)
class PartedBracket:
    title: str
    sections: list[Section]  # of this page
    page: Page[list[BoardMatch]]
    parameter: str  # which turns the page
    closing: Drawing  # the whole of a small bracket

    @property
    def id(self) -> str:
        return "bracket" if self.parameter == "bracket1" else self.parameter

    @property
    def drawings(self) -> list[Drawing]:
        return [*(section.drawing for section in self.sections), self.closing]


def in_parts(whole: Drawing, parameter: str, asked: str | None) -> PartedBracket:
    cards = (card for column in whole.columns for card in column.cards)
    closing = {card.match["id"]: card.match for card in sorted(cards, key=lambda card: card.match["round"])}
    cut = []
    while sections := _opening_sections(closing):
        cut += [[closing.pop(key) for key in keys] for keys in sections]
    page = page_of(
        cut,
        _SECTIONS_PER_PAGE,
        asked,
        lambda matches: any(match["status"] in PLAYABLE for match in matches),
    )
    shown = [
        Section(
            number,
            draw_matches(whole.title, matches),
            to_play=sum(match["status"] in PLAYABLE for match in matches),
        )
        for number, matches in enumerate(page, page.start_index())
    ]
    drawing = draw_matches(whole.title, list(closing.values())) if cut else whole
    return PartedBracket(whole.title, shown, page, parameter, drawing)


def _opening_sections(matches: dict[int, BoardMatch]) -> list[list[int]]:
    """The largest branches that fit a section, top to bottom. None, if the whole is small enough."""
    feeders = feeders_among(matches)
    rows: dict[int, int] = {}
    for key in matches:
        rows[key] = sum(rows[feeder] for feeder in feeders[key]) or 1

    def branch(key: int) -> list[int]:
        return [*(earlier for feeder in feeders[key] for earlier in branch(feeder)), key]

    def sections_under(key: int) -> Iterator[list[int]]:
        if rows[key] <= _MOST_ROWS_IN_A_SECTION:
            yield branch(key)
        else:
            for feeder in feeders[key]:
                yield from sections_under(feeder)

    if max(rows.values(), default=0) <= _MOST_ROWS_WHOLE:
        return []
    return list(sections_under(max(rows, key=rows.__getitem__)))
