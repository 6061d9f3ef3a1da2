"""Pairing or seating a round, and changing it before play."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.admin.entrants import EntrantAction, planned_paired_stages
from tournaments.admin.reseating import ReseatingAction
from tournaments.admin.results import MatchAction
from tournaments.admin.stage_questions import members_of, paired_stages, rounds_paired
from tournaments.board.kinds import kind_of
from tournaments.board.one_match import read_match
from tournaments.board.seating import seats_rounds
from tournaments.board.shapes import BoardMatch, BoardStage, Unpaired
from tournaments.board.timetable import where_played
from tournaments.engine.pairing import Note
from tournaments.forms import DeskForm
from tournaments.models import Role, SitOut
from tournaments.services.change import Confirmation
from tournaments.services.pairing.changes import pair_latecomers, swap_players, take_bye
from tournaments.services.pairing.rounds import pair_again, pair_round
from tournaments.services.pairing.sit_outs import set_sit_out


class StageAction(EventAction):
    @cached_property
    def stages(self) -> list[BoardStage]:
        """The paired stage that the address names, or all of them if it names none."""
        return [stage for stage in paired_stages(self.board) if self.stage_name in ("", stage["name"])]

    @property
    def is_seated(self) -> bool:
        return any(seats_rounds(kind_of(stage)) for stage in self.stages)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if self.stage_name and self.stages and self.board["stages"][1:]:
            context["title"] = f"{self.title}: {self.stage_name}"
        return super().get_context_data(**context)


class PairRound(StageAction):
    title = button = _("Pair the round")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if self.is_seated:
            self.title = self.button = _("Seat the round")
        return super().get_context_data(**context)

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        done = gettext("Round %d is seated.") if self.is_seated else gettext("Round %d is paired.")
        if not pair_round(self.event.pk, self.kwargs["round"], by=self.actor, stage_name=self.stage_name):
            done = gettext("Round %d was sent for pairing.")
        return done % int(self.kwargs["round"])


class PairAgain(StageAction, ReseatingAction):
    title = button = _("Pair the round again")
    explanation = _("It is paired afresh from the table and the field as they now stand. Any swaps are lost.")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if self.is_seated:
            self.title = self.button = _("Seat the round again")
            self.explanation = _(
                "It is seated for the players and standings as they now are. Swaps may be undone. "
                "You are told which tables change."
            )
        return super().get_context_data(**context)

    def depends_on(self) -> object:
        matches = (match for stage in self.stages for match in stage["matches"])
        paired = (match for match in matches if match["round"] == int(self.kwargs["round"]))
        return [[side["entrant"] for side in match["sides"]] for match in paired]

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        done = (
            gettext("Round %d is seated again.") if self.is_seated else gettext("Round %d is paired again.")
        )
        if not pair_again(self.event.pk, self.kwargs["round"], by=self.actor, stage_name=self.stage_name):
            done = gettext("Round %d was sent for pairing.")
        return done % int(self.kwargs["round"])


class SwapForm(DeskForm):
    def __init__(self, *args: Any, match: BoardMatch, others: list[BoardMatch], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label, matches in (
            ("leaving", gettext("Take out"), [match]),
            ("joining", gettext("Swap with"), others),
        ):
            players = [
                (side["entrant"], _with_table(side["name"] or "", one))
                for one in matches
                for side in one["sides"]
                if side["entrant"]
            ]
            # Not a choice field: after a double click the choices have moved, and the service knows a repeat.
            self.add_field(name, forms.IntegerField(label=label, widget=forms.Select(choices=players)))


def _with_table(name: str, match: BoardMatch) -> str:
    if "by_places" not in match:
        return name
    where = gettext("sits out") if match["status"] == "bye" else where_played(match)
    return f"{name} ({where})" if where else name


class SwapPlayers(MatchAction, ReseatingAction):
    template_name = EventAction.template_name
    role = Role.ORGANISER
    form_class = SwapForm
    button = _("Swap")
    explanation = _("The two change places. If that makes a rematch, the pairing says so.")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if "by_places" in self.match:
            self.explanation = _("The two change seats. If anyone then meets again, the table says so.")
        return super().get_context_data(**context)

    def depends_on(self) -> object:
        return [side["entrant"] for side in self.match["sides"]]

    def get_form_kwargs(self) -> dict[str, Any]:
        others = [
            match
            for stage in paired_stages(self.board)
            if any(match["id"] == self.match["id"] for match in stage["matches"])
            for match in stage["matches"]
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

    @cached_property
    def stage(self) -> BoardStage | None:
        """The entrant's latest stage that is paired round by round."""
        return next(
            (one for one in paired_stages(self.board)[::-1] if self.entrant.pk in members_of(one)), None
        )

    def depends_on(self) -> object:
        return super().depends_on(), self.stage and self.stage["name"]

    def get_initial(self) -> dict[str, Any]:
        return {"round": rounds_paired(self.stage) + 1 if self.stage else 1, "kind": SitOut.Kind.ABSENCE}

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        planned = planned_paired_stages(self.event)
        if all(map(seats_rounds, [kind_of(self.stage)] if self.stage else planned.values())):
            self.explanation = _("For a round that is seated but has no results yet, this seats it again.")
            labels = dict(form.fields["kind"].choices)
            labels[SitOut.Kind.BYE] = _("Awarded bye: a table’s average points")
            del labels[SitOut.Kind.HALF_BYE]
            form.fields["kind"].choices = list(labels.items())
        elif self.stage and "half_byes" not in self.stage:
            kinds = form.fields["kind"].choices
            form.fields["kind"].choices = [one for one in kinds if one[0] != SitOut.Kind.HALF_BYE]
        if self.stage and self.board["stages"][1:]:
            form.fields["round"].help_text = gettext("Of “%s”.") % escape(self.stage["name"])
        elif len(planned) > 1:
            form.add_field(
                "stage", forms.ChoiceField(label=_("Stage"), choices=[(one, one) for one in planned])
            )
        return form

    def perform(self, form: SitOutForm, confirm: Confirmation) -> str:
        number, kind = form.cleaned_data["round"], form.cleaned_data["kind"]
        sit_out = SitOut.Kind(kind) if kind else None
        stage = form.cleaned_data.get("stage", "")
        set_sit_out(
            self.event.pk, self.entrant.pk, number, sit_out, by=self.actor, confirm=confirm, stage_name=stage
        )
        return gettext("Saved.")


class PairLatecomers(StageAction):
    title, button = _("Pair two latecomers"), _("Pair them")
    explanation = _("They play each other in this round. No other match changes.")

    @cached_property
    def unpaired(self) -> list[Unpaired]:
        members = {entrant for stage in self.stages for entrant in members_of(stage)}
        return [one for one in self.board["unpaired"] if one["entrant"] in members]

    def depends_on(self) -> object:
        return list(map(rounds_paired, self.stages))

    def get_form(self, form_class: Any = None) -> DeskForm:
        form = DeskForm(**self.get_form_kwargs())
        choices = [(one["entrant"], one["name"]) for one in self.unpaired]
        for name, label in (("one", gettext("Player")), ("other", gettext("Plays against"))):
            form.add_field(name, forms.IntegerField(label=label, widget=forms.Select(choices=choices)))
        form.initial = dict(zip(form.fields, (one["entrant"] for one in self.unpaired), strict=False))
        return form

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        match = read_match(pair_latecomers(self.event.pk, by=self.actor, **form.cleaned_data))
        home, away = (side["name"] for side in match["sides"])
        told = {"number": match["number"], "home": home, "away": away}
        return gettext("Match %(number)d is %(home)s v %(away)s.") % told


class TakeBye(EntrantAction):
    title = button = _("Play whoever has the bye")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        take_bye(self.event.pk, self.entrant.pk, by=self.actor, confirm=confirm)
        return gettext("%s has a match.") % self.entrant.name

    def get_success_url(self) -> str:
        return self.desk_url
