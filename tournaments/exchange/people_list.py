"""People as they are typed: a game's managers, its parties, and the members of pairs and teams."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import tidy_text
from tournaments.engine.new_entrants import NewEntrant, NewParticipant, name_after
from tournaments.exchange.reading.faults import shortened
from tournaments.exchange.reading.grids import tidy_cell
from tournaments.exchange.reading.limits import MAX_CELL_LENGTH, MAX_LISTED
from tournaments.exchange.reading.lists import as_list, listing
from tournaments.models import Participant

_MARKED = re.compile(r"(.+) \((bot|human)\)", re.IGNORECASE)
_PARTY = re.compile(r'("(?:[^"]|"")*"|[^":][^:]*):(.*)')
_QUOTED = r'(?<![^\s,;/])("(?:[^"]|"")*")(?![^\s,;/])'
# The first that a cell has is what parts its names, so that `Lee, Ann; Roy, Ben` is two people.
_BETWEEN_MEMBERS = [re.compile(f"{_QUOTED}|{mark}") for mark in (";", r" \+ ", "/", ",| & ")]


def read_pasted_people(text: str, notices: list[str] | None = None) -> list[NewParticipant]:
    return [_person(line) for line in _lines(text, "managers", notices)]


def _lines(text: str, field: str, notices: list[str] | None) -> list[str]:
    typed = list(filter(str.strip, text.splitlines()))
    if len(typed) > MAX_LISTED:
        raise BadInput({field: _("A list may have at most %d lines.") % MAX_LISTED})
    lines = [_tidy_line(line, field) for line in typed]
    found = listing(lines)
    if notices is not None:
        notices += [
            _("“%s” was taken for a title, and skipped.") % shortened(lines[at]) for at in found.titles
        ]
    return [line for _index, line in found.items]


def _tidy_line(line: str, field: str) -> str:
    if len(line.strip()) > MAX_CELL_LENGTH:
        raise BadInput({field: _("A line may have at most %d characters.") % MAX_CELL_LENGTH})
    return tidy_cell(line)


def _person(text: str) -> NewParticipant:
    marked = _MARKED.fullmatch(text)
    return NewParticipant(marked[1], marked[2].lower()) if marked else NewParticipant(text)


def read_pasted_parties(text: str, notices: list[str] | None = None) -> list[NewEntrant]:
    """Each is `Party: Ann, Ben`. With no colon, the party is named after its members."""
    parties = []
    for line in _lines(text, "entrants", notices):
        named = _PARTY.fullmatch(line)
        members = read_members(named[2] if named else line)
        name = "".join(_cells(named[1], ":")) if named else name_after(member.name for member in members)
        parties.append(NewEntrant(name.strip(), members=members))
    return parties


def read_members(text: str) -> tuple[NewParticipant, ...]:
    """A name that holds a comma or a colon goes in double quotes."""
    return tuple(map(_person, filter(None, map(tidy_text, _cells(_tidy_line(text, "members"), ",")))))


def read_team(text: str) -> tuple[NewParticipant, ...]:
    """Read members with `;`, `+`, `/`, or commas and `&` between them. Quotes keep a name whole."""
    names = [text := _tidy_line(text, "members")]
    for between in _BETWEEN_MEMBERS:
        if marks := [found.span() for found in between.finditer(text) if not found[1]]:
            edges = [0, *chain.from_iterable(marks), len(text)]
            names = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
            break
    return tuple(NewParticipant(name) for name in map(_unquoted, names) if name)


def _unquoted(text: str) -> str:
    text = tidy_text(text)
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def team_in_a_line(line: str) -> tuple[str, str]:
    """Split `Ann + Ben` or `Owls: Ann, Ben` into a name and members. Any other line is only a name."""
    name, colon, members = line.partition(": ")
    if colon and ("," in members or " + " in members):
        return name, members
    return ("", line) if " + " in line else (line, "")


def team_as_line(name: str, members: Sequence[str]) -> str:
    if members[1:] and name == name_after(members):
        return " + ".join(members)
    return f"{name}: {team_as_text(members)}" if members else name


def team_as_text(members: Iterable[str]) -> str:
    """Return text that `read_team` reads back as these names."""
    return ", ".join(
        '"{}"'.format(name.replace('"', '""')) if re.search('[,;/+&"]', name) else name for name in members
    )


def _cells(text: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise BadInput({"entrants": _("A line can't be read: %s.") % error}) from error


def parties_as_text(parties: Iterable[NewEntrant]) -> str:
    return as_list([f"{_quoted(party.name)}: {members_as_text(party.members)}" for party in parties])


def members_as_text(members: Iterable[Participant | NewParticipant]) -> str:
    return ", ".join(_quoted(_marked(member)) for member in members)


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if re.search('[,:"]', name) else name


def people_as_text(people: Iterable[Participant]) -> str:
    return as_list([_marked(person) for person in people])


def _marked(person: Participant | NewParticipant) -> str:
    is_plain = person.kind == Participant.Kind.HUMAN and not _MARKED.fullmatch(person.name)
    return person.name if is_plain else f"{person.name} ({person.kind})"
