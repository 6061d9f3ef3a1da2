"""Tells the organiser which tables a change has seated otherwise, since people may be sitting down."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.admin.base import EventAction
from tournaments.board.seating import seats_rounds
from tournaments.engine.matches import Status
from tournaments.forms import DeskForm
from tournaments.models import Event
from tournaments.services.changed_sides import NewSides
from tournaments.store.matches import StoredMatch, load_matches
from tournaments.store.queries import stages_of

_MOST_NAMED = 8
_Rounds = dict[tuple[int, int], list[StoredMatch]]  # by the stage's id and the round's number


class _Table(NamedTuple):
    title: str
    entrants: tuple[int, ...]


class ReseatingAction(EventAction):
    """It goes by tables, since one that gains or loses a seat becomes another match."""

    _before: _Rounds = {}

    def form_valid(self, form: DeskForm) -> HttpResponse:
        self._before = _latest_rounds(self.event)
        return super().form_valid(form)

    def say_new_sides(self, changed: Sequence[NewSides]) -> list[str]:
        if not self._before:
            return super().say_new_sides(changed)
        names, told = dict(self.event.entrants.values_list("id", "name")), []
        for (stage, number), before in self._before.items():
            after = load_matches(self.event.matches.filter(round__stage=stage, round__number=number))
            told += _changes(before, after, names)
        if more := len(told[_MOST_NAMED:]):
            told[_MOST_NAMED:] = [
                ngettext("There is %d more change.", "There are %d more changes.", more) % more
            ]
        seated = {_("Match %d") % match.number for matches in self._before.values() for match in matches}
        return [*told, *super().say_new_sides([one for one in changed if str(one.subject) not in seated])]


def _latest_rounds(event: Event) -> _Rounds:
    latest = (row.rounds.last() for row in stages_of(event) if seats_rounds(row.live.kind))
    return {(one.stage_id, one.number): load_matches(one.matches.all()) for one in latest if one}


def _changes(
    before: Sequence[StoredMatch], after: Sequence[StoredMatch], names: Mapping[int, str]
) -> list[str]:
    old, new = _tables(before), _tables(after)
    told = [
        _("%(table)s is now %(names)s.")
        % {"table": table.title, "names": ", ".join(names[one] for one in table.entrants)}
        for key, table in new.items()
        if old.get(key) != table
    ]
    in_use = {table.title for table in new.values()}
    told += [_("%s is no longer needed.") % one.title for one in old.values() if one.title not in in_use]
    return told + [_("%s now sits out.") % names[one] for one in sorted(_byes(after) - _byes(before))]


def _tables(matches: Sequence[StoredMatch]) -> dict[str, _Table]:
    return {
        match.plan.key: _Table(
            _("Table %d") % match.slot.table if match.slot.table else _("Match %d") % match.number,
            match.state.entrants,
        )
        for match in matches
        if not match.state.is_a_bye
    }


def _byes(matches: Sequence[StoredMatch]) -> set[int]:
    return {one for match in matches if match.state.status is Status.BYE for one in match.state.entrants}
