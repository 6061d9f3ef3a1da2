"""An event's webhooks: adding one, and each one's recent deliveries."""

import json
from abc import ABC
from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.forms import DeskForm
from tournaments.models import Delivery, Webhook
from tournaments.services.change import Confirmation
from tournaments.services.webhooks import editing
from tournaments.services.webhooks.chat_services import CHAT_SERVICES
from tournaments.services.webhooks.deliveries import KEPT_FOR
from tournaments.services.webhooks.news import Type

_ON_A_PAGE = 20
_MOST_SHOWN = 5000  # characters of a body
_NEW_SECRET = "webhook whose secret is to be shown"  # in the session
_CHAT_TITLES: dict[str, object] = {
    Type.MATCH_VOIDED: _("Results taken back"),
    Type.MATCH_FINISHED: _("Results"),
    Type.MATCH_READY: _("Pairings"),
    Type.MATCH_CALLED: _("Called to play"),
    Type.EVENT_FINISHED: _("Finished"),
    Type.TEST: _("Test"),
}


def _address_box() -> forms.TextInput:
    return forms.TextInput({"inputmode": "url", "autocomplete": "off", "autocapitalize": "none"})


class NewWebhookForm(DeskForm):
    kind = forms.ChoiceField(
        label=_("Send to"),
        choices=[
            (Webhook.Kind.DISCORD, _("A Discord channel")),
            (Webhook.Kind.SLACK, _("A Slack channel")),
            (Webhook.Kind.JSON, _("A program, as signed JSON")),
        ],
    )
    url = forms.CharField(label=_("Webhook address"), widget=_address_box())


class Webhooks(EventAction):
    title = _("Webhooks")
    template_name = "admin/webhooks/list.html"
    form_class = NewWebhookForm
    _added: int

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        tried = Delivery.objects.filter(webhook=OuterRef("pk"), tries__gt=0).order_by("-id")
        webhooks = self.event.webhooks.annotate(latest=Subquery(tried.values("status")[:1]))
        return super().get_context_data(webhooks=webhooks, **context)

    def perform(self, form: NewWebhookForm, confirm: Confirmation) -> str:
        self._added = self.once(
            lambda: editing.add_webhook(self.event.pk, **form.cleaned_data, by=self.actor).pk
        )
        self.request.session[_NEW_SECRET] = self._added
        return gettext("The webhook is added. Send a test to see that it works.")

    def get_success_url(self) -> str:
        return reverse("admin:webhook", args=[self.event.pk, self._added])


class WebhookAction(EventAction, ABC):
    @cached_property
    def webhook(self) -> Webhook:
        return get_object_or_404(self.event.webhooks, pk=self.kwargs["webhook_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(webhook=self.webhook, **context)

    def get_success_url(self) -> str:
        return reverse("admin:webhook", args=[self.event.pk, self.kwargs["webhook_id"]])


class OneWebhook(WebhookAction):
    """Its own form sends a test."""

    title = _("Webhook")
    template_name = "admin/webhooks/webhook.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        is_a_redraw = "Cupboard-Part" in request.headers  # perhaps by another tab, which would waste it
        is_new = request.session.get(_NEW_SECRET) == self.webhook.pk and not is_a_redraw
        if is_new:
            del request.session[_NEW_SECRET]
        is_shown = is_new and self.webhook.kind == Webhook.Kind.JSON
        return self.render_to_response(self.get_context_data(secret=self.webhook.secret if is_shown else ""))

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        webhook = self.webhook
        page = Paginator(webhook.deliveries.all(), _ON_A_PAGE).get_page(self.request.GET.get("page"))
        pending = webhook.deliveries.filter(status=Delivery.Status.PENDING)
        return super().get_context_data(
            page=page,
            rows=[_row(delivery, webhook.kind) for delivery in page],
            waiting=pending.count(),
            first=pending.last(),
            next_try=webhook.due_at if webhook.due_at > timezone.now() else None,
            days=KEPT_FOR.days,
            **context,
        )

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        self.once(lambda: editing.send_test(self.event.pk, self.webhook.pk, by=self.actor).pk)
        return gettext("The test is on its way.")


def _row(delivery: Delivery, kind: str) -> dict[str, object]:
    body = json.loads(delivery.body)
    if service := CHAT_SERVICES.get(kind):
        return {"delivery": delivery, "title": _CHAT_TITLES[delivery.type], "text": body[service.field]}
    text = json.dumps(body, indent=2, ensure_ascii=False)
    text = f"{text[:_MOST_SHOWN]}…" if text[_MOST_SHOWN:] else text
    return {
        "delivery": delivery,
        "title": delivery.type,
        "text": f"webhook-id: {delivery.message_id}\n{text}",
    }


class SendAgain(WebhookAction):
    title = button = _("Send again")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        ids = self.event.pk, self.webhook.pk, self.kwargs["delivery_id"]
        self.once(lambda: editing.send_again(*ids, by=self.actor).pk)
        return gettext("It is on its way.")


class WebhookForm(DeskForm):
    url = forms.CharField(label=_("Webhook address"), widget=_address_box())
    enabled = forms.BooleanField(
        label=_("Switched on"),
        required=False,
        help_text=_(
            "Switching it off gives up whatever is waiting. What happens while it is off is never sent."
        ),
    )


class EditWebhook(WebhookAction):
    title = _("Change the webhook")
    button = _("Save")
    form_class = WebhookForm

    def get_initial(self) -> dict[str, Any]:
        return {"url": self.webhook.shown_url, "enabled": self.webhook.enabled}

    def perform(self, form: WebhookForm, confirm: Confirmation) -> str:
        editing.edit_webhook(self.event.pk, self.webhook.pk, **form.cleaned_data, by=self.actor)
        return gettext("Saved.")


class ReplaceSecret(WebhookAction):
    title = button = _("Replace the secret")
    explanation = _("The old one stops working at once, so give the new one to your program straight away.")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        self.request.session[_NEW_SECRET] = self.once(
            lambda: editing.replace_secret(self.event.pk, self.webhook.pk, by=self.actor).pk
        )
        return gettext("The secret is replaced.")


class DeleteWebhook(WebhookAction):
    title = button = _("Delete the webhook")
    explanation = _("Nothing more is sent to it, and its list of deliveries is deleted too.")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        self.once(lambda: editing.delete_webhook(self.event.pk, self.kwargs["webhook_id"], by=self.actor))
        return gettext("The webhook is deleted.")

    def get_success_url(self) -> str:
        return reverse("admin:webhooks", args=[self.event.pk])
