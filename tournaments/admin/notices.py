"""Posting an event's notice, and taking it down."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.engine.limits import MAX_NOTICE_LENGTH
from tournaments.forms import DeskForm
from tournaments.services.change import Confirmation
from tournaments.services.events.notices import post_notice, take_down_notice


class NoticeForm(DeskForm):
    text = forms.CharField(
        label=_("Notice"),
        max_length=MAX_NOTICE_LENGTH,
        help_text=_("Plain text of up to %(most)d characters, such as “Lunch until 13:30”.")
        % {"most": MAX_NOTICE_LENGTH},
    )
    minutes = forms.TypedChoiceField(
        label=_("Show it"),
        choices=[
            ("", _("Until I take it down")),
            (15, _("For 15 minutes")),
            (30, _("For 30 minutes")),
            (60, _("For an hour")),
            (180, _("For 3 hours")),
            (1440, _("For a day")),
        ],
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("One with no end goes by itself an hour after the event finishes."),
    )


class PostNotice(EventAction):
    title, button = _("Post a notice"), _("Post it")
    explanation = _("It shows at once on the public page, on every player’s own page and on the displays.")
    template_name = "admin/desk/notice.html"
    form_class = NoticeForm

    def get_initial(self) -> dict[str, Any]:
        return {"text": self.event.notice}

    def perform(self, form: NoticeForm, confirm: Confirmation) -> str:
        post_notice(self.event.pk, by=self.actor, **form.cleaned_data)
        return gettext("The notice is up.")


class TakeDownForm(DeskForm):
    seen = forms.CharField(widget=forms.HiddenInput)


class TakeDownNotice(EventAction):
    title = button = _("Take the notice down")
    form_class = TakeDownForm

    def get_initial(self) -> dict[str, Any]:
        return {"seen": self.event.notice}

    def page_showing_the_change(self) -> str:
        return self.desk_url

    def perform(self, form: TakeDownForm, confirm: Confirmation) -> str:
        take_down_notice(self.event.pk, by=self.actor, seen=form.cleaned_data["seen"])
        return gettext("The notice is down.")
