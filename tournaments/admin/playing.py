"""The five games, each of which can be played at once against bots."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.errors import Conflict
from tournaments.admin.base import Action, CreatingPage, EventAction
from tournaments.board.wording import format_title
from tournaments.forms import DeskForm
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Event, Participant, Role, User
from tournaments.services.change import Confirmation
from tournaments.services.entrants.seats import note_links_shown
from tournaments.services.events.setup import Details
from tournaments.services.games.playing_now import games_against_bots, start_against_bots

_MOST_WAITING = 6
_LONGEST_NAME = 40


def games_waiting_for(user: User) -> list[Event]:
    return list(games_against_bots(Event.objects.run_by(user, Role.ORGANISER))[:_MOST_WAITING])


class GameForm(DeskForm):
    game = forms.ChoiceField(choices=[(name, name) for name in HOSTS])


class PlayNow(CreatingPage, Action):
    title = _("Games")
    template_name = "admin/desk/games.html"
    form_class = GameForm
    seat: Participant | None = None

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            opts=None, hosts=HOSTS, waiting=games_waiting_for(self.user), **context
        )

    def perform(self, form: GameForm, confirm: Confirmation) -> str:
        self.seat = get_object_or_404(
            Participant, pk=self.once(lambda: self._start(form.cleaned_data["game"]))
        )
        return ""

    def _start(self, game: str) -> int:
        player = (self.user.first_name or self.user.get_username().partition("@")[0])[:_LONGEST_NAME]
        details = Details(gettext("%s against bots") % format_title(game), Event.Visibility.PRIVATE)
        seat = start_against_bots(game, player, details, by=self.actor)
        note_links_shown(seat.event, [seat], by=self.actor)
        return seat.pk

    def get_success_url(self) -> str:
        return self.seat.get_absolute_url() if self.seat else reverse("admin:games")


class OpenSeat(EventAction):
    """For a game that has only one person in it."""

    title = button = _("Open the seat")
    seat: Participant | None = None

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        people = list(self.event.participants.exclude(key=None)[:2])
        if len(people) != 1:
            raise Conflict(
                gettext("This is for a game with one person in it. Everyone’s links are under Seats.")
            )
        note_links_shown(self.event, people, by=self.actor)
        self.seat = people[0]
        return ""

    def get_success_url(self) -> str:
        return self.seat.get_absolute_url() if self.seat else self.desk_url
