"""Cuts a bracket that is too tall for a phone into sections, each of which sends one winner on."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.core.paginator import Page

from tournaments.board.shapes import BoardMatch
from tournaments.engine.matches import PLAYABLE
from tournaments.pages.bracket import Drawing, draw_matches, feeders_among
from tournaments.pages.paging import page_of

_MOST_WHOLE, _MOST_IN_A_SECTION = 64, 32  # entrants in its opening matches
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
    def first_match(self) -> BoardMatch:
        return self.drawings[0].columns[0].cards[0].match

    @property
    def drawings(self) -> list[Drawing]:
        return [*(section.drawing for section in self.sections), self.closing]


def in_parts(whole: Drawing, parameter: str, asked: str | None) -> PartedBracket:
    cards = (card for column in whole.columns for card in column.cards)
    closing = {card.match["id"]: card.match for card in sorted(cards, key=lambda card: card.match["round"])}
    cut = []
    while sections := _opening_sections(closing, whole.seats or 2):
        cut += [[closing.pop(key) for key in keys] for keys in sections]
    page = page_of(
        cut,
        _SECTIONS_PER_PAGE,
        asked,
        lambda matches: any(match["status"] in PLAYABLE for match in matches),
    )
    onward = whole.onward if cut else {}
    shown = [
        Section(
            number,
            draw_matches(whole.title, matches, onward),
            to_play=sum(match["status"] in PLAYABLE for match in matches),
        )
        for number, matches in enumerate(page, page.start_index())
    ]
    drawing = draw_matches(whole.title, list(closing.values()), onward) if cut else whole
    return PartedBracket(whole.title, shown, page, parameter, drawing)


def _opening_sections(matches: dict[int, BoardMatch], sides: int) -> list[list[int]]:
    """The largest branches that fit a section, top to bottom. None, if the whole is small enough."""
    feeders = feeders_among(matches)
    rows: dict[int, int] = {}
    for key in matches:
        rows[key] = sum(rows[feeder] for feeder in feeders[key]) or 1

    def branch(key: int) -> list[int]:
        return [*(earlier for feeder in feeders[key] for earlier in branch(feeder)), key]

    def sections_under(key: int) -> Iterator[list[int]]:
        # A heat that is fed by many stays with them, or each would be a section by itself.
        if rows[key] * sides <= _MOST_IN_A_SECTION or rows[key] == len(feeders[key]):
            yield branch(key)
        else:
            for feeder in feeders[key]:
                yield from sections_under(feeder)

    if max(rows.values(), default=0) * sides <= _MOST_WHOLE:
        return []
    return list(sections_under(max(rows, key=rows.__getitem__)))
