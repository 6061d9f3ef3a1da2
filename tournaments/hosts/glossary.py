"""A game's terms and cards, so that any of them can be tapped for its meaning."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple


class Meaning(NamedTuple):
    title: str
    text: str
    about: str = ""  # a card's numbers
    also: Sequence[str] = ()  # other words for it
    label: str = ""  # what a drawing of the card must say beside its text


def terms(texts: Mapping[str, str]) -> Iterator[Meaning]:
    """Each key is a term's title and then its other words, separated by commas."""
    for words, text in texts.items():
        title, *also = words.split(", ")
        yield Meaning(title, text, also=also)


class Glossary:
    def __init__(self, meanings: Iterable[Meaning]) -> None:
        self.meanings: Sequence[Meaning] = list(meanings)
        self._numbers = {
            word: number for number, one in enumerate(self.meanings) for word in (one.title, *one.also)
        }
        longest_first = sorted(self._numbers, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")

    def number_of(self, word: str) -> int | None:
        return self._numbers.get(word)

    def split(self, text: str) -> Iterator[tuple[str, int | None]]:
        """Yield the text in pieces. The first mention of each meaning comes with its number."""
        mentioned = set()
        for piece in self._pattern.split(text):
            number = self._numbers.get(piece)
            yield piece, None if number in mentioned else number
            mentioned.add(number)
