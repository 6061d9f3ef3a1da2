"""Finds an entrant by name, or by the name of someone who plays for them. It reads only the board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tournaments.board.shapes import Board, BoardEntrant
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.names import name_key, tidy_text, unaccented_key

_MOST_CHOICES = 12


class Choice(NamedTuple):
    entrant: BoardEntrant
    person: str  # the member or manager whose name fitted, if it wasn't the entrant's own


@dataclass(frozen=True, slots=True)
class Search:
    text: str = ""
    found: BoardEntrant | None = None
    choices: list[Choice] = field(default_factory=list)  # the others that fit
    left_out: int = 0
    managers: list[str] = field(default_factory=list)  # who fit, but have no team that is public


def search_board(board: Board, typed: str) -> Search:
    """A whole name is taken as meant, even if it is also part of a longer one."""
    text = tidy_text(typed)[:MAX_NAME_LENGTH]
    if not (wanted := name_key(text)):
        return Search()
    exact = list(_fits(board, text, name_key))
    fits = sorted(exact or _fits(board, text, unaccented_key), key=lambda fit: fit[0])
    best: dict[int, Choice] = {}
    for _closeness, choice in fits:
        best.setdefault(choice.entrant["id"], choice)
    whole = [choice for closeness, choice in fits if closeness[0] == 0]
    found = None
    if exact and (len(best) == 1 or len(whole) == 1 or (whole and not whole[0].person)):
        found = best.pop(fits[0][1].entrant["id"]).entrant
    with_a_team = {entrant.get("manager") for entrant in board["entrants"]}
    managers = [person["name"] for person in board["managers"] if person["name"] not in with_a_team]
    return Search(
        text,
        found,
        choices=list(best.values())[:_MOST_CHOICES],
        left_out=max(0, len(best) - _MOST_CHOICES),
        managers=[name for name in managers if wanted in name_key(name)],
    )


def _fits(
    board: Board, text: str, key_of: Callable[[str], str]
) -> Iterator[tuple[tuple[int, bool, str], Choice]]:
    """Each with what to sort it by: whole names, then a word's beginning, then any part."""
    if not (wanted := key_of(text)):
        return
    managers = {person["name"] for person in board["managers"]}
    for entrant in board["entrants"]:
        people = [member["name"] for member in entrant.get("members", [])]
        if (manager := entrant.get("manager")) and manager in managers:
            people.append(manager)
        for person in ("", *people):
            if wanted in (key := key_of(person or entrant["name"])):
                closeness = 0 if key == wanted else 1 if f" {wanted}" in f" {key}" else 2
                yield (closeness, bool(person), key), Choice(entrant, person)
