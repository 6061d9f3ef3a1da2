"""An organiser's own packs. Each starts as a copy of its game's house pack."""

from functools import cached_property
from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from tournaments.admin.accounts import OpenToOrganisers
from tournaments.admin.base import Action, AdminPage, CreatingPage
from tournaments.admin.pack_form import PackForm, UploadForm
from tournaments.board.wording import format_title
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import SavedPack, User
from tournaments.services.change import Confirmation
from tournaments.services.games.packs import NamedPack, opened, save_pack


class ChooseGame(CreatingPage, TemplateView):
    title = _("New pack")
    template_name = "admin/packs/choose.html"
    extra_context = {"opts": SavedPack._meta, "games": list(HOSTS)}


class PackPage(CreatingPage):
    """Its address names either a saved pack, or a game whose house pack is the starting point."""

    extra_context = {"opts": SavedPack._meta}

    @cached_property
    def saved(self) -> SavedPack | None:
        return get_object_or_404(self.user.packs, pk=self.kwargs["which"]) if self._is_saved else None

    @property
    def _is_saved(self) -> bool:
        return isinstance(self.kwargs["which"], int)

    @cached_property
    def host(self) -> type[AnyHost]:
        game = self.saved.game if self.saved else self.kwargs["which"]
        if game not in HOSTS:
            raise Http404
        return HOSTS[game]

    @cached_property
    def current(self) -> NamedPack:
        game = self.host.game
        return opened(game.name, self.saved) if self.saved else NamedPack("", game.house_pack)


class SavePack(PackPage, Action):
    def get_initial(self) -> dict[str, Any]:
        return {"name": self.current.name or gettext("My box")}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(title=format_title(self.host.game.name), **context)

    def lock(self) -> None:
        if self._is_saved:
            self.saved = get_object_or_404(self.user.packs.select_for_update(), pk=self.kwargs["which"])

    def perform(self, form: PackForm | UploadForm, confirm: Confirmation) -> str:
        new = NamedPack(form.cleaned_data["name"], form.pack())
        saved = save_pack(self.user, self.host.game.name, new, replacing=self.saved)
        return gettext("“%s” is saved, and will be offered for your next game.") % saved

    def get_success_url(self) -> str:
        return reverse("admin:tournaments_savedpack_changelist")


class EditPack(SavePack):
    template_name = "admin/packs/edit.html"

    def get_form(self, form_class: Any = None) -> PackForm:
        sheet = self.host.pack_sheet(self.current.pack)
        return PackForm(game=self.host.game, sheet=sheet, **self.get_form_kwargs())


class UploadPack(SavePack):
    template_name = "admin/packs/upload.html"

    def depends_on(self) -> object:
        return self.saved and self.saved.content

    def get_form(self, form_class: Any = None) -> UploadForm:
        return UploadForm(game=self.host.game, **self.get_form_kwargs())


class DownloadPack(PackPage):
    def get(self, request: HttpRequest, which: int | str) -> HttpResponse:
        name = f"{self.host.game.name}-{slugify(self.current.name or 'house')}.toml"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(self.current.pack.as_toml(), "application/toml; charset=utf-8", headers=headers)


_PAGES: list[tuple[str, type[AdminPage], str]] = [
    ("add/", ChooseGame, "tournaments_savedpack_add"),
    *(
        (f"{start}/{end}/", view, name)
        for start in ("add/<slug:which>", "<int:which>")
        for end, view, name in [
            ("change", EditPack, "tournaments_savedpack_change"),
            ("upload", UploadPack, "upload_pack"),
            ("download", DownloadPack, "download_pack"),
        ]
    ),
]


class SavedPackAdmin(OpenToOrganisers):
    list_display = ["edit_link", "game_title", "changed_at"]
    list_display_links = None
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[SavedPack]:
        return cast(User, request.user).packs.all()

    def get_urls(self) -> list[URLPattern]:
        return self.routes_with(_PAGES)

    @admin.display(description=_("name"), ordering="name")
    def edit_link(self, pack: SavedPack) -> str:
        url = reverse("admin:tournaments_savedpack_change", args=[pack.pk])
        return format_html('<a class="font-semibold text-link" href="{}">{}</a>', url, pack.name)

    @admin.display(description=_("game"), ordering="game")
    def game_title(self, pack: SavedPack) -> str:
        return format_title(pack.game)
