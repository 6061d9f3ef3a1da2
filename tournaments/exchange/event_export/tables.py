"""Turns an export's sections into the rows to store, in memory. Nothing in the file is trusted."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from games.core.game import Step
from tournaments.engine.limits import MAX_MEMBERS, MAX_NAME_LENGTH
from tournaments.engine.names import checked_text, name_key
from tournaments.exchange.event_export.damage import damage
from tournaments.exchange.event_export.sections import EVENT, JOB_SUBJECTS, SECTIONS, Part, Section
from tournaments.exchange.event_export.values import checked_value
from tournaments.exchange.event_export.views import Views
from tournaments.exchange.reading.source import Source
from tournaments.models import Entrant, FormerLineUp, Job, Move, Participant, Play, Result, SignUp
from tournaments.models.keys import new_key
from tournaments.services.events.importing import Row, Table
from tournaments.services.games.play_upkeep import BOTS

_STEPS = TypeAdapter(list[Step])


@dataclass(frozen=True)
class _Listed:
    """Rows of the file, each with the number of the row in `section` that it is, or is part of."""

    source: Source
    section: str
    rows: Sequence[Any]
    numbers: Sequence[int]

    def each(self, read: Callable[[Any], Any], values: Iterable[Any] | None = None) -> list[Any]:
        """Read each row, or a value of each, and name the first that fails."""
        done: list[Any] = []
        try:
            for value in self.rows if values is None else values:
                done.append(read(value))
        except Exception as error:
            place = f"{self.section} {self.numbers[len(done)]}" if self.numbers else self.section
            raise damage(self.source, place, error) from error
        return done


class TableReader:
    def __init__(self, source: Source) -> None:
        self._source, self._views = source, Views()
        self._keys: list[str | None] = []  # the participants' new ones
        self._indexes: dict[type[Model], dict[str, int]] = defaultdict(dict)  # of the rows so far, by key

    def event(self, document: Mapping[str, Any]) -> dict[str, Any]:
        columns = self._columns(EVENT, _Listed(self._source, EVENT.name, [document[EVENT.name]], ()))
        return {name: value for name, [value] in columns.items()}

    def tables(self, document: Mapping[str, Any]) -> Iterator[Table]:
        for section in SECTIONS:
            rows = document[section.name]
            listed = _Listed(self._source, section.name, rows, range(1, len(rows) + 1))
            yield from self._with_parts(section, listed, {})

    def _with_parts(self, section: Section, listed: _Listed, given: dict[str, list[Any]]) -> Iterator[Table]:
        table = Table(listed.section, section.model, given | self._columns(section, listed))
        self._complete(table, listed)
        if section.key:
            keys = map(repr, listed.each(section.key_of))
            self._indexes[section.model] = {key: index for index, key in enumerate(keys)}
        yield table
        for part in section.parts:
            lists = listed.each(partial(_rows_of, part))
            owners = [index for index, rows in enumerate(lists) for _row in rows]
            rows, numbers = [row for rows in lists for row in rows], [listed.numbers[one] for one in owners]
            inner = _Listed(self._source, listed.section, rows, numbers)
            given = {part.column(part.belongs_to).attname: owners}
            if part.position:
                check = partial(checked_value, part.position, part.column(part.position))
                positions = (position for rows in lists for position in range(len(rows)))
                given[part.position] = inner.each(_remembering(check), positions)
            yield from self._with_parts(part, inner, given)

    def _columns(self, section: Section, listed: _Listed) -> dict[str, list[Any]]:
        listed.each(_check_is_a_row)
        return {
            column.attname: listed.each(
                _remembering(partial(self._value, section, name)), [row.get(name) for row in listed.rows]
            )
            for name, column in section.stored.items()
        }

    def _value(self, section: Section, name: str, given: object) -> Any:
        column = section.stored[name]
        if given is None:
            if not column.null and name not in section.optional.split():
                raise KeyError(name)
            return None if column.null else column.get_default()
        if not column.is_relation:
            return checked_value(name, column, given)
        if (index := self._indexes[column.related_model].get(repr(given))) is None:
            raise ValueError(_("its %s is not in the file") % name)
        return index

    def _complete(self, table: Table, listed: _Listed) -> None:
        """Add the columns that an export holds in another form, or not at all."""
        model, columns, views = table.model, table.columns, self._views
        if model is Entrant:
            columns["name_key"] = listed.each(
                lambda row: name_key(checked_text("name", row["name"], longest=MAX_NAME_LENGTH))
            )
        elif model is Participant:
            columns["key"] = self._keys = listed.each(lambda row: new_key() if row["has_link"] else None)
        elif model is SignUp:
            columns["key"], columns["members"] = (
                listed.each(self._key_of),
                listed.each(_checked_members, columns["members"]),
            )
            listed.each(lambda row: checked_text("name", row["name"], longest=MAX_NAME_LENGTH))
        elif model is FormerLineUp:
            columns["members"] = listed.each(_checked_members, columns["members"])
        elif model is Play:
            listed.each(lambda row: views.unpack(row["key"], row["views"]))
        elif model is Move:
            listed.each(_check_account)
            columns["packed_view"] = listed.each(lambda row: Move.packed(views.next_of(row["play"])))
        elif model is Result:
            listed.each(lambda row: _STEPS.validate_python(row["account"], strict=True))
            stands = listed.each(lambda row: row["stands"])
            table.standing.extend(index for index, one in enumerate(stands) if one)
        elif model is Job:
            columns["arguments"] = listed.each(self._with_subjects, columns["arguments"])

    def _key_of(self, sign_up: Mapping[str, Any]) -> str:
        index = self._indexes[Participant].get(repr(sign_up.get("participant")))
        return (index is not None and self._keys[index]) or new_key()

    def _with_subjects(self, arguments: dict[str, Any]) -> dict[str, Any]:
        subjects = {}
        for name in JOB_SUBJECTS.keys() & arguments.keys():
            index = self._indexes[JOB_SUBJECTS[name]].get(repr(arguments[name]))
            subjects[name] = BOTS if index is None else Row(JOB_SUBJECTS[name], index)
        return arguments | subjects


def _checked_members(names: list[Any]) -> list[str]:
    if len(names) > MAX_MEMBERS or not all(isinstance(name, str) for name in names):
        raise ValueError(_("its members must be at most %d names") % MAX_MEMBERS)
    return [checked_text("members", name, longest=MAX_NAME_LENGTH) for name in names]


def _remembering(check: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Most values of a column are one of a few, so each is checked once."""
    seen: dict[str, Any] = {}

    def checked(given: object) -> Any:
        if (text := repr(given)) not in seen:  # which tells 1 from 1.0 and true, and takes lists
            seen[text] = check(given)
        return seen[text]

    return checked


def _rows_of(part: Part, owner: Mapping[str, Any]) -> list[Any]:
    if not part.name:
        return [owner]
    rows = owner.get(part.name, []) if part.is_optional else owner[part.name]
    if not isinstance(rows, list):
        raise ValueError(_("its %s are not a list") % part.name)
    return [{part.fields: value} for value in rows] if part.is_bare else rows


def _check_is_a_row(row: object) -> None:
    if not isinstance(row, dict):
        raise ValueError(_("it has the wrong shape"))


def _check_account(move: Mapping[str, Any]) -> None:
    if not isinstance(move["account"], list):
        raise ValueError(_("its account has the wrong shape"))
