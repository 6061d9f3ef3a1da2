"""The desk before the start: who is here, and the draw that starting would make."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from tournaments.admin.base import EventAction, EventPage
from tournaments.admin.draw_preview import previewed_stages
from tournaments.admin.stage_questions import paired_stages
from tournaments.board.shapes import Board
from tournaments.board.sports import rules_of_stage
from tournaments.engine.names import name_key
from tournaments.forms import DeskForm
from tournaments.models import Event, Participant, Role, SignUp
from tournaments.services.change import Confirmation
from tournaments.services.events.drawing import preview_draw, start_event

_LARGEST_DRAWN_UNASKED = 64  # a preview costs what the draw does


def draft_desk(page: EventPage) -> dict[str, Any]:
    signed_up = list(page.event.sign_ups.live()) if page.event.sign_up else []
    return {
        "is_empty": not page.board["entrants"],
        "left_waiting": _left_waiting(page.event),
        "to_approve": sum(row.status == SignUp.Status.PENDING for row in signed_up),
        # An event at which nobody has paid is free.
        "unpaid": {row.key for row in signed_up if not row.paid}
        if any(row.paid for row in signed_up)
        else (),
        **_roll_or_draw(page),
    }


def _left_waiting(event: Event) -> int:
    hopeful = SignUp.Status.WAITING, SignUp.Status.PENDING
    return event.sign_ups.filter(status__in=hopeful).count() if event.sign_up else 0


def _roll_or_draw(page: EventPage) -> dict[str, Any]:
    event = page.event
    if event.check_in:
        people = list(event.participants.filter(kind=Participant.Kind.HUMAN).select_related("entrant"))
        people = [person for person in people if not (person.entrant and person.entrant.departure)]
        wanted = name_key(page.request.GET.get("q", ""))
        listed = sorted((p for p in people if wanted in name_key(p.name)), key=lambda p: name_key(p.name))
        return {"people": listed, "expected": len(people), "here": sum(p.checked_in for p in people)}
    if len(page.board["entrants"]) <= _LARGEST_DRAWN_UNASKED and page.actor.may(event, Role.ORGANISER):
        return _preview(page)
    return {}


def _preview(page: EventPage) -> dict[str, Any]:
    if page.hosting.starts_with_a_box_check:
        return {}
    try:
        drawn = preview_draw(page.event.pk, by=page.actor)
    except Refusal as refusal:
        return {"no_draw": refusal.detail}
    kept = {entrant["id"] for entrant in drawn["entrants"]}
    return {
        "preview": {
            "stages": previewed_stages(drawn),
            "ignores_ratings": _ignores_ratings(drawn),
            "left_out": [entrant["name"] for entrant in page.board["entrants"] if entrant["id"] not in kept]
            + [person["name"] for person in page.board["managers"] if person not in drawn["managers"]],
        }
    }


def _ignores_ratings(drawn: Board) -> bool:
    """Whether it is a chess Swiss whose seeds aren't in the order of rating, as FIDE's rules expect."""
    ratings = [entrant["rating"] or 0 for entrant in drawn["entrants"]]
    is_dutch = any(rules_of_stage(one).is_chess for one in paired_stages(drawn)[:1])
    return is_dutch and ratings != sorted(ratings, reverse=True)


class Start(EventAction):
    title = button = _("Start the event")
    template_name = "admin/desk/start.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        is_to_come = self.event.status == Event.Status.DRAFT and self.request.method == "GET"
        context["left_waiting"] = _left_waiting(self.event)
        return super().get_context_data(**_preview(self) if is_to_come else {}, **context)

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        start_event(self.event.pk, by=self.actor)
        return gettext("The draw is made.")
