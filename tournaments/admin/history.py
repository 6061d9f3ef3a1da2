"""Who changed what, when, and from what to what."""

from typing import Any

from django.core.paginator import Paginator
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.admin.base import EventAction, EventPage
from tournaments.forms import DeskForm
from tournaments.models import LogEntry, Role
from tournaments.services.change import Confirmation
from tournaments.services.results.undo import undo, undoable_ids

_ENTRIES_PER_PAGE = 50


class History(EventPage, TemplateView):
    title = _("History")
    template_name = "admin/desk/history.html"
    role = Role.SCOREKEEPER

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        page = Paginator(self.event.history.all(), _ENTRIES_PER_PAGE).get_page(self.request.GET.get("page"))
        undoable = () if self.hosting.is_refereed else undoable_ids(page)
        return super().get_context_data(page=page, undoable=undoable, **context)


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
