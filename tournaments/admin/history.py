"""Who changed what, when, and from what to what."""

from typing import Any

from django.core.paginator import Paginator
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.admin.base import EventPage
from tournaments.models import Role

_ENTRIES_PER_PAGE = 50


class History(EventPage, TemplateView):
    title = _("History")
    template_name = "admin/desk/history.html"
    role = Role.SCOREKEEPER

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        page = Paginator(self.event.history.all(), _ENTRIES_PER_PAGE).get_page(self.request.GET.get("page"))
        return super().get_context_data(page=page, **context)
