"""Who changed what, when, and from what to what."""

from typing import Any

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.admin.base import EventAction, EventPage
from tournaments.admin.stage_questions import plays_at_tables
from tournaments.board.kinds import kind_of
from tournaments.board.seating import seats_rounds
from tournaments.forms import DeskForm
from tournaments.models import LogEntry, Role
from tournaments.services.change import Confirmation
from tournaments.services.results.undo import undo, undoable_ids

_ENTRIES_PER_PAGE = 50
_AT_TABLES = {
    LogEntry.Action.PAIRED: _("Round seated"),
    LogEntry.Action.PAIRING_CHANGED: _("Seating changed"),
}


class History(EventPage, TemplateView):
    title = _("History")
    template_name = "admin/desk/history.html"
    role = Role.SCOREKEEPER

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        page = Paginator(self.event.history.all(), _ENTRIES_PER_PAGE).get_page(self.request.GET.get("page"))
        undoable = () if self.hosting.takes_no_results else undoable_ids(page)
        paired = [kind for kind in map(kind_of, self.board["stages"]) if kind.pairer]
        titles = _AT_TABLES if plays_at_tables(self.board) and all(map(seats_rounds, paired)) else {}
        return super().get_context_data(page=page, undoable=undoable, titles=titles, **context)


class Undo(EventAction):
    title = button = _("Undo")
    role = Role.SCOREKEEPER

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        undo(self.event.pk, self.kwargs["entry_id"], by=self.actor, confirm=confirm)
        entry = self.event.history.get(pk=self.kwargs["entry_id"])
        done = gettext("Redone.") if entry.action == LogEntry.Action.UNDONE else gettext("Undone.")
        return f"{done} {entry.subject}: {entry.before or gettext('no result')}."

    def get_success_url(self) -> str:
        return reverse("admin:tournaments_event_history", args=[self.event.pk])

    def page_showing_the_change(self) -> str:
        return self.get_success_url()
