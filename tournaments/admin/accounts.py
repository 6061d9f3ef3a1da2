from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views import View
from django.views.decorators.http import require_http_methods
from unfold.admin import ModelAdmin
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from tournaments.admin.address_field import AddressField
from tournaments.admin.shown import Shown
from tournaments.models import ApiToken, User
from tournaments.services.accounts import issue_token

_ACCOUNT_FIELDS = ["username", "password", "email", "is_active", "scorekeeper_only", "is_superuser"]


class AccountForm(UserChangeForm):
    """Isn't saved over changes that it didn't show, which might give a right back."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        edited = [self.initial[name] for name in _ACCOUNT_FIELDS if name != "password"]
        self.initial["shown"] = str(Shown.of(forms.Form(), edited))

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        return (
            address if address == self.initial["email"] else AddressField(required=False).to_python(address)
        )

    def clean(self) -> None:
        sent = self.cleaned_data.get("shown")
        if sent and sent != self.initial["shown"]:
            raise forms.ValidationError(
                _("Nothing was saved, because the account changed after you opened this page. Open it again.")
            )
        super().clean()


class UserAdmin(auth_admin.UserAdmin[User], ModelAdmin):  # type: ignore[misc]
    form = AccountForm
    add_form = UserCreationForm
    change_password_form = AdminPasswordChangeForm
    change_form_outer_before_template = "admin/accounts/_reset_link_button.html"  # type: ignore[assignment]
    list_display = ["username", "email", "is_active", "is_superuser"]
    list_filter = ["is_active", "is_superuser"]
    fieldsets = [(None, {"fields": [*_ACCOUNT_FIELDS, "shown"]})]

    def has_module_permission(self, request: HttpRequest) -> bool:
        """Every admin page asks, and Django would read two tables of permissions that nobody is given."""
        return request.user.is_active and request.user.is_superuser

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.is_staff = True  # every account is an organiser's
        super().save_model(request, obj, form, change)


class OpenToOrganisers(ModelAdmin):
    """Any organiser may use it. `get_queryset` must narrow it to what is theirs."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request) and cast(User, request.user).may_create

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active and request.user.is_superuser  # as Django would find, with two queries

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def routes_with(self, pages: Iterable[tuple[str, type[View], str]]) -> list[URLPattern]:
        """Django's own add, change and history views are left out, so no model form can skip a service."""
        own = [
            path(route, self.admin_site.admin_view(view.as_view()), name=name) for route, view, name in pages
        ]
        kept = [f"tournaments_{self.opts.model_name}_{view}" for view in ("changelist", "delete")]
        return own + [pattern for pattern in super().get_urls() if pattern.name in kept]


class ApiTokenAdmin(OpenToOrganisers):
    list_display = ["__str__", "user", "created_at"]
    fields = ["user", "ending", "created_at"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ApiToken]:
        user = cast(User, request.user)
        return ApiToken.objects.all() if user.is_superuser else user.api_tokens.all()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)  # a scorekeeper's scoreboard needs one too

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @method_decorator(require_http_methods(["GET", "HEAD", "POST"]))
    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        token = issue_token(cast(User, request.user)) if request.method == "POST" else None
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": _("New API token")}
        return render(request, "admin/desk/token.html", context | {"token": token})
