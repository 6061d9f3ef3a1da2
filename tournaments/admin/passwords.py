"""Getting back into an account: its address, Forgot password, and the link that sets a new one."""

from functools import cached_property
from http import HTTPStatus
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.forms import SetPasswordForm
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.generic import FormView, TemplateView
from unfold.widgets import UnfoldAdminPasswordWidget

from common.errors import BadInput
from tournaments.admin.address_field import AddressField
from tournaments.admin.base import PAGE_METHODS, AdministratorsPage, AdminPage
from tournaments.admin.limits import too_many
from tournaments.forms import DeskForm
from tournaments.links import address_for_others, loopback_warning, mail_origin, qr_code
from tournaments.models import User
from tournaments.networks import client_network
from tournaments.services.accounts import set_address
from tournaments.services.errors import NotFound, TooMany
from tournaments.services.mail import resets


class OnlyWithMail(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.CUPBOARD_SENDS_MAIL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


class OwnAddressForm(DeskForm):
    email = AddressField(required=False, is_own=True, help_text=_("Leave it empty to have none."))
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=UnfoldAdminPasswordWidget({"autocomplete": "current-password"}),
    )


class OwnAddress(OnlyWithMail, AdminPage, FormView[Any]):
    """Not an `Action`, whose receipt would hold a quick hash of the password."""

    template_name = "admin/desk/action.html"
    title = _("Your email address")
    explanation = _("If you forget your password, a link to choose another is sent here.")
    button = _("Save")
    form_class = OwnAddressForm

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.user.email}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(opts=None, **context)

    def form_valid(self, form: OwnAddressForm) -> HttpResponse:
        try:
            set_address(self.user, form.cleaned_data["email"], password=form.cleaned_data["password"])
        except BadInput as refusal:
            form.add_refusal(refusal)
            return self.form_invalid(form)
        done = gettext("Your address is saved.") if self.user.email else gettext("You now have no address.")
        messages.success(self.request, done)
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return reverse("admin:index")


class MakeResetLink(AdministratorsPage, TemplateView):
    title = _("Password reset link")
    template_name = "admin/accounts/reset_link.html"

    @cached_property
    def account(self) -> User:
        return get_object_or_404(User, pk=self.kwargs["user_id"])

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            opts=User._meta, original=self.account, hours=resets.reset_hours(), **context
        )

    def post(self, request: HttpRequest, user_id: int) -> HttpResponse:
        url = address_for_others(request, resets.reset_path(self.account))
        return self.render_to_response(
            self.get_context_data(url=url, code=qr_code(url), warning=loopback_warning(request))
        )


class SignedOutForm(FormView[Any]):
    http_method_names = PAGE_METHODS

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        shared = admin.site.each_context(self.request)
        return super().get_context_data(**shared, hours=resets.reset_hours(), **context)


class ForgotPasswordForm(DeskForm):
    email = AddressField(is_own=True)


@method_decorator(never_cache, name="dispatch")
class ForgotPassword(OnlyWithMail, SignedOutForm):
    template_name = "admin/accounts/forgot_password.html"
    form_class = ForgotPasswordForm
    extra_context = {"title": _("Forgot password")}

    def form_valid(self, form: ForgotPasswordForm) -> HttpResponse:
        network = client_network(self.request) or "unknown"
        try:
            resets.mail_reset_links(
                form.cleaned_data["email"], network=network, origin=mail_origin(self.request)
            )
        except TooMany as refusal:
            return too_many(self.request, refusal)
        return redirect(f"{self.request.path}?sent=1")


class NewPasswordForm(DeskForm, SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(user, **kwargs)
        self.fields["new_password1"].help_text = _("At least 8 characters, and not a common one.")
        for field in self.fields.values():
            field.widget = UnfoldAdminPasswordWidget({"autocomplete": "new-password"})


@method_decorator(never_cache, name="dispatch")
class ResetPassword(SignedOutForm):
    """Opening the link doesn't use it up, since mail programs open links to check them."""

    template_name = "admin/accounts/reset_password.html"
    extra_context = {"title": _("Choose a new password")}
    account: User

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        account = resets.account_named_in(kwargs["key"])
        if account is None or not resets.opens(kwargs["key"], account):
            return self._repeat_or_dead_link(account)
        self.account = account
        return super().dispatch(request, *args, **kwargs)

    def get_form(self, form_class: Any = None) -> NewPasswordForm:
        return NewPasswordForm(self.account, **self.get_form_kwargs())

    def form_valid(self, form: NewPasswordForm) -> HttpResponse:
        password, sent = form.cleaned_data["new_password1"], self.request.POST.urlencode()
        try:
            resets.reset_password(self.kwargs["key"], self.account, password, form=sent)
        except NotFound:
            return self._repeat_or_dead_link(self.account)
        return self._done(self.account)

    def _repeat_or_dead_link(self, account: User | None) -> HttpResponse:
        if account and resets.was_reset_by(self.kwargs["key"], account, form=self.request.POST.urlencode()):
            return self._done(account)
        return self.render_to_response(self.get_context_data(form=None), status=HTTPStatus.NOT_FOUND)

    def _done(self, account: User) -> HttpResponse:
        said = gettext("The new password is set. Sign in with it as %s.")
        messages.success(self.request, said % account.get_username())
        return redirect("admin:login")
