"""The desk: what is ready to play, what is waiting on the organiser, and what has been played."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.admin.base import EventAction, EventPage
from tournaments.admin.results import result_form
from tournaments.board.shapes import BoardMatch
from tournaments.engine.names import name_key
from tournaments.engine.resolver import PLAYABLE, Status
from tournaments.forms import DeskForm
from tournaments.models import Event, Role
from tournaments.services.change import Confirmation
from tournaments.services.drawing import start_event
from tournaments.services.finishing import finish_now, reopen

_MATCHES_PER_PAGE = 40


class MatchList(EventPage, TemplateView):
    role = Role.SCOREKEEPER

    def matches_in(self, *statuses: Status) -> list[BoardMatch]:
        return [
            match
            for stage in self.board["stages"]
            for match in stage["matches"]
            if match["status"] in statuses
        ]

    def searched_page(self, matches: list[BoardMatch]) -> Page[BoardMatch]:
        if wanted := name_key(self.request.GET.get("q", "")):
            matches = [
                match
                for match in matches
                if wanted == str(match["number"])
                or any(wanted in name_key(side["name"] or "") for side in match["sides"])
            ]
        return Paginator(matches, _MATCHES_PER_PAGE).get_page(self.request.GET.get("page"))


class Desk(MatchList):
    title = _("Desk")
    template_name = "admin/desk/desk.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        ready = self.matches_in(*PLAYABLE)
        next_up = _next_for_both(ready) if self.has_a_game_desk else ready
        page, shown = self.searched_page(next_up), {match["id"] for match in next_up}
        names = {entrant["id"]: entrant["name"] for entrant in self.board["entrants"]}
        ties = [
            {**tie, "names": [names[entrant] for entrant in tie["entrants"]]}
            for stage in self.board["stages"]
            for tie in stage["ties"]
        ]
        return super().get_context_data(
            page=page,
            later=[match for match in ready if match["id"] not in shown],
            last_told=next(
                (match for match in self.matches_in(Status.DONE)[::-1] if "account" in match), None
            ),
            result_forms=[result_form(self, match) for match in page],
            facts_form=self.host and self.host.facts_form(self.board),
            blocking_ties=[tie for tie in ties if tie["blocking"]],
            shared_places=[tie for tie in ties if not (tie["blocking"] or tie["settled"])],
            champions=[row["name"] for row in self.board["placings"] if row["rank"] == 1],
            has_tables=any(stage["groups"] for stage in self.board["stages"]),
            settled_ties=[tie for tie in ties if tie["settled"]],
            swiss=self._swiss_round(),
            **context,
        )

    def _swiss_round(self) -> dict[str, Any] | None:
        if self.swiss_stage is None or self.event.status != Event.Status.RUNNING:
            return None
        matches, rounds = self.swiss_stage["matches"], self.swiss_stage["rounds"]
        number = max(match["round"] for match in matches)
        latest = [match for match in matches if match["round"] == number]
        all_in = not any(match["status"] in PLAYABLE for match in matches)
        return {
            "number": number,
            "rounds": rounds,
            "next": number + 1 if all_in and number < rounds else None,
            "begun": any(match["status"] == "done" and not match["by_withdrawal"] for match in latest),
            "byes": [match for match in latest if match["status"] == "bye"],
        }


def _next_for_both(ready: list[BoardMatch]) -> list[BoardMatch]:
    first: dict[int | None, int] = {}
    return [
        m for m in ready if {first.setdefault(side["entrant"], m["id"]) for side in m["sides"]} == {m["id"]}
    ]


class Played(MatchList):
    title = _("Results")
    template_name = "admin/desk/results.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            page=self.searched_page(self.matches_in(Status.DONE)[::-1]), **context
        )


class Start(EventAction):
    title = button = _("Start the event")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        start_event(self.event.pk, by=self.actor)
        return gettext("The draw is made.")


class FinishNow(EventAction):
    title = button = _("Finish now")
    explanation = _(
        "Matches with no result are cancelled, and everyone is placed as things stand. You can reopen it. "
        "The random seed is published, and with it whatever a game dealt in secret."
    )

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        finish_now(self.event.pk, by=self.actor)
        return gettext("The event is finished.")


class Reopen(EventAction):
    title = button = _("Reopen the event")
    explanation = _(
        "It gets a new seed. The old one is public, and with it whatever a game has dealt so far."
    )

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        reopen(self.event.pk, by=self.actor)
        return gettext("The event is open again.")
