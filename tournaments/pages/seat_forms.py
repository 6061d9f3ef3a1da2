"""What a person may send from their seat, besides moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.core.errors import BadInput, Conflict
from tournaments.board.cache import board_of
from tournaments.board.shapes import Board, BoardMatch
from tournaments.engine.resolver import PLAYABLE, Status
from tournaments.hosts.base import AnyHost
from tournaments.hosts.forms import FactsForm, LineupForm, ResultForm
from tournaments.models import Participant
from tournaments.services.actors import Actor
from tournaments.services.facts import note_facts
from tournaments.services.results import record_result
from tournaments.services.simulating import request_simulation_from_seat


@dataclass(frozen=True)
class SeatForms:
    """A post names its form by a field: `match` or `result` with the match's id, or `facts`."""

    host: AnyHost
    person: Participant
    posted: QueryDict

    @cached_property
    def board(self) -> Board:
        return board_of(self.person.event).document()

    @cached_property
    def own_matches(self) -> Sequence[BoardMatch]:
        matches = (match for stage in self.board["stages"] for match in stage["matches"])
        own = self.person.entrant_id
        return [match for match in matches if own and own in (side["entrant"] for side in match["sides"])]

    @cached_property
    def next_match(self) -> BoardMatch | None:
        return next((match for match in self.own_matches if match["status"] in PLAYABLE), None)

    @property
    def last_match(self) -> BoardMatch | None:
        return next((match for match in reversed(self.own_matches) if match["status"] == Status.DONE), None)

    @cached_property
    def lineup(self) -> LineupForm | None:
        match = self.next_match
        return (
            self.host.lineup_form(self.board, match, data=self._sent("match", match["id"])) if match else None
        )

    @cached_property
    def result(self) -> ResultForm | None:
        if (match := self.next_match) and self.host.seats_keep_score and not self.host.is_refereed:
            return self.host.result_form(self.board, match, data=self._sent("result", match["id"]))
        return None

    @cached_property
    def facts(self) -> FactsForm | None:
        if self.board["status"] != "running":
            return None
        return self.host.own_facts_form(self.board, self.person, data=self._sent("facts", self.person.number))

    @property
    def were_posted(self) -> bool:
        return not self.posted.keys().isdisjoint(("match", "result", "facts"))

    def send(self) -> None:
        form = next((form for form in (self.lineup, self.result, self.facts) if form and form.is_bound), None)
        if form is None:
            raise Conflict(
                _("The event is over.") if "facts" in self.posted else _("That match has been played.")
            )
        if not form.is_valid():
            raise BadInput(
                {field.name: f"{field.label}: {field.errors[0]}" for field in form if field.errors}
            )
        by = Actor.in_seat(self.person)
        if isinstance(form, LineupForm):
            request_simulation_from_seat(self.person.key or "", form.match["id"], form.lineup())
        elif isinstance(form, ResultForm):
            record_result(
                form.match["id"], form.scoreline(), seen_version=form.cleaned_data["version"], by=by
            )
        else:
            note_facts(self.person.event_id, form.facts(), by=by)

    def _sent(self, name: str, value: int) -> QueryDict | None:
        return self.posted if self.posted.get(name) == str(value) else None
