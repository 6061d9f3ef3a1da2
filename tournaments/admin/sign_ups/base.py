"""What a sign-up's admin pages share."""

from abc import ABC
from typing import Any

from django.urls import reverse

from tournaments.admin.base import Action, AdminPage, EventPage
from tournaments.admin.leagues.base import LeaguePage
from tournaments.board.sign_ups import Subject, has_started
from tournaments.links import address_for_others, query_with
from tournaments.models import Event


class SheetPage(AdminPage):
    """`routes.py` joins each to `EventPage` and to `LeaguePage`, which say who may open it."""

    @property
    def subject(self) -> Subject:
        if isinstance(self, EventPage):
            return self.event
        assert isinstance(self, LeaguePage)
        return self.league

    @property
    def list_url(self) -> str:
        """The other pages are below it."""
        return reverse(f"admin:{self.subject._meta.model_name}_sign_ups", args=[self.subject.pk])

    @property
    def form_url(self) -> str:
        """The address to send round. A private one has none until it has a key."""
        subject = self.subject
        is_private = subject.visibility == Event.Visibility.PRIVATE
        if is_private and not subject.display_key:
            return ""
        path = reverse(f"{subject._meta.model_name}_sign_up", args=[subject.slug])
        return address_for_others(self.request, path + query_with(subject.display_key if is_private else ""))

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            subject=self.subject, has_started=has_started(self.subject), **context
        )


class SheetAction(SheetPage, Action, ABC):
    def get_success_url(self) -> str:
        return self.list_url
