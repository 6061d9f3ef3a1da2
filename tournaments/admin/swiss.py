"""Pairing Swiss rounds, and changing a pairing before play."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.admin.entrants import EntrantAction
from tournaments.admin.results import MatchAction
from tournaments.board.shapes import BoardMatch
from tournaments.engine.pairing import Note
from tournaments.forms import DeskForm
from tournaments.models import Role, SitOut
from tournaments.services.change import Confirmation
from tournaments.services.pairing.changes import set_sit_out, swap_players, take_bye
from tournaments.services.pairing.rounds import pair_again, pair_round


class PairRound(EventAction):
    title = button = _("Pair the round")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        pair_round(self.event.pk, self.kwargs["round"], by=self.actor)
        return gettext("Round %d is paired.") % int(self.kwargs["round"])


class PairAgain(EventAction):
    title = button = _("Pair the round again")
    explanation = _("It is paired afresh from the table and the field as they now stand. Any swaps are lost.")

    def depends_on(self) -> object:
        matches = self.swiss_stage["matches"] if self.swiss_stage else []
        paired = (match for match in matches if match["round"] == int(self.kwargs["round"]))
        return [[side["entrant"] for side in match["sides"]] for match in paired]

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        pair_again(self.event.pk, self.kwargs["round"], by=self.actor)
        return gettext("Round %d is paired again.") % int(self.kwargs["round"])


class SwapForm(DeskForm):
    def __init__(self, *args: Any, match: BoardMatch, others: list[BoardMatch], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label, matches in (
            ("leaving", gettext("Take out"), [match]),
            ("joining", gettext("Swap with"), others),
        ):
            players = [
                (side["entrant"], side["name"]) for m in matches for side in m["sides"] if side["entrant"]
            ]
            # Not a choice field: after a double click the choices have moved, and the service knows a repeat.
            self.add_field(name, forms.IntegerField(label=label, widget=forms.Select(choices=players)))


class SwapPlayers(MatchAction):
    template_name = EventAction.template_name
    role = Role.ORGANISER
    form_class = SwapForm
    button = _("Swap")
    explanation = _("The two change places. If that makes a rematch, the pairing says so.")

    def get_form_kwargs(self) -> dict[str, Any]:
        others = [
            match
            for match in (self.swiss_stage["matches"] if self.swiss_stage else [])
            if match["round"] == self.match["round"] and match["id"] != self.match["id"]
            if match["status"] != "done" or match["by_withdrawal"]
            if all(note["code"] != Note.AWARDED_BYE for note in match["notes"])
        ]
        return super().get_form_kwargs() | {"match": self.match, "others": others}

    def perform(self, form: SwapForm, confirm: Confirmation) -> str:
        swap_players(self.match["id"], by=self.actor, confirm=confirm, **form.cleaned_data)
        return gettext("The players are swapped.")


class SitOutForm(DeskForm):
    round = forms.IntegerField(label=_("Round"), min_value=1)
    kind = forms.ChoiceField(
        label=_("In that round"), choices=[*SitOut.Kind.choices, ("", _("Plays as usual"))], required=False
    )


class SetSitOut(EntrantAction):
    title = _("Bye or absence")
    button = _("Save")
    explanation = _("For a round that is paired but has no results yet, this pairs it again.")
    form_class = SitOutForm

    def get_initial(self) -> dict[str, Any]:
        paired = max(match["round"] for match in self.swiss_stage["matches"]) if self.swiss_stage else 0
        return {"round": paired + 1, "kind": SitOut.Kind.ABSENCE}

    def perform(self, form: SitOutForm, confirm: Confirmation) -> str:
        number, kind = form.cleaned_data["round"], form.cleaned_data["kind"]
        sit_out = SitOut.Kind(kind) if kind else None
        set_sit_out(self.event.pk, self.entrant.pk, number, sit_out, by=self.actor, confirm=confirm)
        return gettext("Saved.")


class TakeBye(EntrantAction):
    title = button = _("Play whoever has the bye")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        take_bye(self.event.pk, self.entrant.pk, by=self.actor, confirm=confirm)
        return gettext("%s has a match.") % self.entrant.name

    def get_success_url(self) -> str:
        return self.desk_url
