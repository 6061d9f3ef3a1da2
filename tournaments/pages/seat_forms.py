"""What a person may send from their seat, besides moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict
from tournaments.board.current import CurrentBoard
from tournaments.board.seats import BoardReader, host_of_seat
from tournaments.board.shapes import Board, BoardMatch, SeatReport
from tournaments.board.wording import is_undecided
from tournaments.engine.matches import PLAYABLE, Status
from tournaments.hosts.base import AnyHost, Document
from tournaments.hosts.catalogue import result_form
from tournaments.hosts.forms import FactsForm, LineupForm, ResultForm
from tournaments.models import Participant
from tournaments.pages.journey import may_play_again
from tournaments.pages.labels import labelled_order
from tournaments.services.events.check_in import check_in_from_seat
from tournaments.services.games.facts import note_facts_from_seat
from tournaments.services.jobs.simulation_requests import request_simulation_from_seat
from tournaments.services.pairing.sit_outs import ask_for_half_bye
from tournaments.services.results.reports import agree_with_report, report_result

_HALF_BYES = {"half_bye": True, "no_half_bye": False}


@dataclass(frozen=True)
class SeatForms:
    """A post names its form by a field: `match` or `result` with the match's id, `agree` with a report's,
    `half_bye` or `no_half_bye` with a round, `facts` or `here`."""

    event_host: AnyHost | None
    person: Participant
    posted: QueryDict
    read_board: BoardReader

    @cached_property
    def host(self) -> AnyHost | None:
        return host_of_seat(self.event_host, self.person, self.read_board)

    @property
    def current(self) -> CurrentBoard:
        return self.read_board(self.person.event)

    @property
    def board(self) -> Board:
        return self.current.board

    @property
    def own_matches(self) -> Sequence[BoardMatch]:
        return labelled_order(self.current).matches_with(self.person.entrant_id)

    @property
    def may_play_again(self) -> bool:
        return may_play_again(self.current, self.person.entrant_id or 0)

    @property
    def is_undecided(self) -> bool:
        return is_undecided(self.board)

    @cached_property
    def next_match(self) -> BoardMatch | None:
        own = labelled_order(self.current).to_play_by(self.person.entrant_id)
        return next((match for match in own if match["status"] in PLAYABLE), None)

    @property
    def played(self) -> list[BoardMatch]:
        return [match for match in reversed(self.own_matches) if match["status"] == Status.DONE]

    @property
    def last_match(self) -> BoardMatch | None:
        return next(iter(self.played), None)

    @cached_property
    def lineup(self) -> LineupForm | None:
        if self.host and (match := self.next_match) and self.host.covers_match(match):
            return self.host.lineup_form(self.board, match, data=self._sent("match", match["id"]))
        return None

    @property
    def result(self) -> ResultForm | None:
        """For the next match, in a game that draws the form itself."""
        return self.report_form(self.next_match) if self.next_match else None

    def report_form(self, match: BoardMatch, to_change: SeatReport | None = None) -> ResultForm:
        """The desk's form, with this person's side first, or at a table of several in seat order.

        A table's and a sport's start from the report that is to be changed.
        """
        sides = [{**side, "score": None} for side in match["sides"]]
        shown: dict[str, Any] = {**match, "sides": sides, "games": []}
        if "by_places" not in match:
            sides.sort(key=lambda side: side["entrant"] != self.person.entrant_id)
        if to_change and "by_places" in match:
            shown["sides"] = [{**side, **said} for side, said in zip(sides, to_change["sides"], strict=True)]
        elif to_change and "sport" in match:
            shown["sides"] = [{**sides[0], **to_change["mine"]}, {**sides[1], **to_change["theirs"]}]
            shown |= {"games": to_change["games"], "drawn_games": to_change["drawn_games"]}
            shown["extra_time"] = to_change["extra_time"]
        return result_form(self.host, self.board, shown, data=self._sent("result", match["id"]))

    @cached_property
    def facts(self) -> FactsForm | None:
        if self.host is None or self.board["status"] != "running":
            return None
        return self.host.own_facts_form(self.board, self.person, data=self._sent("facts", self.person.number))

    @property
    def were_posted(self) -> bool:
        return not self.posted.keys().isdisjoint(("match", "result", "agree", "facts", "here", *_HALF_BYES))

    def send(self) -> None:
        key = self.person.key or ""
        if "here" in self.posted:
            check_in_from_seat(key, present=self.posted["here"] == "yes")
        elif name := next((name for name in _HALF_BYES if name in self.posted), ""):
            number = str(self.posted[name])
            ask_for_half_bye(
                key, int(number) if number.isdecimal() and len(number) < 5 else 0, wanted=_HALF_BYES[name]
            )
        elif "agree" in self.posted:
            report = str(self.posted["agree"])
            noted = self._own_details() if "result" in self.posted else {}
            agree_with_report(key, int(report) if report.isdecimal() and len(report) < 19 else 0, noted)
        elif isinstance(form := self._valid_form(), LineupForm):
            request_simulation_from_seat(key, form.match["id"], form.lineup())
        elif isinstance(form, ResultForm):
            report_result(
                key,
                form.match["id"],
                form.scoreline(),
                seen_version=form.cleaned_data["version"],
                own_side_first="by_places" not in form.match,
            )
        else:
            note_facts_from_seat(self.person.key or "", form.facts())

    def _own_details(self) -> Document:
        form = self._valid_form()
        return form.own_details() if isinstance(form, ResultForm) else {}

    def _valid_form(self) -> LineupForm | ResultForm | FactsForm:
        ready = (match for match in self.own_matches if match["status"] in PLAYABLE)
        reports = [self.report_form(match) for match in ready if self._sent("result", match["id"])]
        form = next((form for form in (self.lineup, *reports, self.facts) if form and form.is_bound), None)
        if form is None:
            raise Conflict(
                _("The event is over.") if "facts" in self.posted else _("That match has been played.")
            )
        if not form.is_valid():
            raise BadInput(
                {field.name: f"{field.label}: {field.errors[0]}" for field in form if field.errors}
            )
        return form

    def _sent(self, name: str, value: int) -> QueryDict | None:
        return self.posted if self.posted.get(name) == str(value) else None
