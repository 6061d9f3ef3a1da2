"""The administrators' page for mail: what hasn't gone and why, and a test message."""

from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.address_field import AddressField
from tournaments.admin.base import Action, AdministratorsPage
from tournaments.forms import DeskForm
from tournaments.models import Mail
from tournaments.services.change import Confirmation
from tournaments.services.mail.upkeep import forget_failed_mail, queue_trial_mail

_MOST_SHOWN = 50


class MailAction(AdministratorsPage, Action):
    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(opts=None, **context)

    def get_success_url(self) -> str:
        return reverse("admin:mail")


class TrialForm(DeskForm):
    email = AddressField(is_own=True)


class MailPage(MailAction):
    title = _("Mail")
    template_name = "admin/accounts/mail.html"
    form_class = TrialForm

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.user.email}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        unsent = list(Mail.objects.defer("body").order_by("-id")[:_MOST_SHOWN])
        return super().get_context_data(
            server=f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}" if settings.EMAIL_HOST else "",
            sender=settings.DEFAULT_FROM_EMAIL,
            unsent=unsent,
            more=Mail.objects.count() - len(unsent),
            has_failed=Mail.objects.filter(status=Mail.Status.FAILED).exists(),
            **context,
        )

    def perform(self, form: TrialForm, confirm: Confirmation) -> str:
        self.once(lambda: queue_trial_mail(form.cleaned_data["email"]))
        return gettext("The test is on its way. If it doesn’t arrive, open this page again to see why.")


class ForgetFailedMail(MailAction):
    title = button = _("Clear those given up")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        forget_failed_mail()
        return gettext("They are cleared.")
