"""The list of entrants, and what can be done to one."""

from dataclasses import asdict
from functools import cached_property
from typing import Any, cast

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from common.errors import BadInput, Refusal
from tournaments.admin.base import EventPage
from tournaments.admin.reseating import ReseatingAction
from tournaments.admin.stage_questions import (
    has_a_bye_to_take,
    members_of,
    paired_stages,
    plays_at_tables,
    stages_need_names,
)
from tournaments.board.kinds import kind_of
from tournaments.board.seating import seats_rounds
from tournaments.board.sports import sport_of_event
from tournaments.engine.limits import MAX_NAME_LENGTH, MAX_REQUEST_FAULTS
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant, NewParticipant, name_after
from tournaments.engine.stages.kind import Kind
from tournaments.engine.titles import TITLES
from tournaments.exchange.people_list import members_as_text, read_members, read_team, team_as_text
from tournaments.forms import DeskForm
from tournaments.hosts.catalogue import FORMATS
from tournaments.models import Entrant, Event, Side
from tournaments.services.change import Confirmation
from tournaments.services.entrants.departures import reinstate, withdraw
from tournaments.services.entrants.editing import add_entrant, edit_entrant, substitute
from tournaments.services.entrants.reseeding import reseed, shuffle_seeds, sort_seeds_by_rating
from tournaments.services.entrants.rows import as_new_entrant
from tournaments.services.events.field import planned_stages

_ENTRANTS_PER_PAGE = 100
PLAIN_KINDS = [(kind, Entrant.Kind(kind).label) for kind in Entrant.PLAIN_KINDS]


def planned_paired_stages(event: Event) -> dict[str, Kind]:
    """Return, by name, the kinds of a draft's stages that will be paired round by round."""
    try:
        plans = planned_stages(event) if event.status == Event.Status.DRAFT else []
    except Refusal:
        return {}
    return {plan.name: plan.kind for plan in plans if plan.kind.pairer}


class EntrantList(EventPage, TemplateView):
    title = _("Entrants")
    template_name = "admin/desk/entrants.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        wanted = name_key(self.request.GET.get("q", "").replace("\0", ""))
        teams = {member.team["id"] for member in self.members_found}
        fitting = self.event.entrants.filter(Q(name_key__contains=wanted) | Q(pk__in=teams))
        entrants = fitting.prefetch_related("groups", "sit_outs")
        page = Paginator(entrants, _ENTRANTS_PER_PAGE).get_page(self.request.GET.get("page"))
        may_sit_out = {entrant for stage in paired_stages(self.board) for entrant in members_of(stage)}
        if planned := planned_paired_stages(self.event):
            may_sit_out = {entrant.pk for entrant in page}
        first_kinds = map(kind_of, self.board["stages"][:1])
        has_room = any(
            kind.pairer or kind.never_ends or (kind.holds_pods and self.hosting.in_a_chain)
            for kind in first_kinds
        )
        return super().get_context_data(
            page=page,
            may_sit_out=may_sit_out,
            is_seated=any(map(seats_rounds, [*planned.values(), *map(kind_of, self.board["stages"])])),
            takes_latecomers=has_room or has_a_bye_to_take(self.board),
            has_ratings=any(entrant["rating"] is not None for entrant in self.board["entrants"]),
            stage_titles={
                at: stage["name"]
                for at, stage in enumerate(self.board["stages"])
                if stages_need_names(self.board)
            },
            **context,
        )


class EntrantsAction(ReseatingAction):
    def entrant_form(self, *left_out: str) -> "EntrantForm":
        """Return the form with only those fields that this event's entrants have."""
        form, hosting = EntrantForm(**self.get_form_kwargs()), self.hosting
        cast(forms.ChoiceField, form.fields["kind"]).choices = [
            (kind, Entrant.Kind(kind).label) for kind in hosting.entrant_kinds
        ]
        of_chess = ("title", "fide_id") if sport_of_event(self.event.options).rules.is_chess else ()
        for name in form.fields.keys() - ({*hosting.people.fields, *of_chess} - set(left_out)):
            del form.fields[name]
        if hosting.people.has_teams:
            form.take_a_team()
        return form

    def get_success_url(self) -> str:
        return reverse("admin:entrants", args=[self.event.pk])


class EntrantAction(EntrantsAction):
    @cached_property
    def entrant(self) -> Entrant:
        return get_object_or_404(self.event.entrants, pk=self.kwargs["entrant_id"])

    def depends_on(self) -> object:
        entrant = self.entrant
        return entrant.name, entrant.departure, list(entrant.sit_outs.order_by("id").values_list())

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(title=f"{self.title}: {self.entrant.name}", **context)


class EntrantForm(DeskForm):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    kind = forms.ChoiceField(label=_("Kind"), choices=PLAIN_KINDS)
    rating = forms.FloatField(
        label=_("Rating"), required=False, help_text=_("On the Elo scale, for simulating.")
    )
    title = forms.ChoiceField(
        label=_("Title"), choices=[("", _("None")), *zip(TITLES, TITLES, strict=True)], required=False
    )
    fide_id = forms.IntegerField(label=_("FIDE id"), required=False)
    club = forms.CharField(
        label=_("Club"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text=_("Draws and pairings still to come keep a club’s entrants apart where they can."),
    )
    group = forms.CharField(
        label=_("Group"), required=False, help_text=_("Only if the others were given one.")
    )
    members = forms.CharField(
        label=_("Members"),
        required=False,
        help_text=_("With commas between them, and (bot) after a bot’s name."),
    )

    _is_for_a_team = False

    def take_a_team(self) -> None:
        self._is_for_a_team, self.fields["name"].required = True, False
        self.fields["members"].help_text = _(
            "For a pair or a team, with commas between them. Without a name, it is called after them."
        )
        self.order_fields(["name", "members"])

    def clean_members(self) -> tuple[NewParticipant, ...]:
        try:
            return (read_team if self._is_for_a_team else read_members)(self.cleaned_data["members"])
        except BadInput as refusal:
            raise forms.ValidationError(refusal.messages) from refusal


class AddEntrant(EntrantsAction):
    title = button = _("Add an entrant")
    explanation = _("The newcomer takes the last seed, and gets no points for rounds already paired.")

    def get_form(self, form_class: Any = None) -> EntrantForm:
        may_have_groups = self.event.status == Event.Status.DRAFT and FORMATS[self.event.format].takes_groups
        return self.entrant_form() if may_have_groups else self.entrant_form("group")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if has_a_bye_to_take(self.board):
            self.explanation = _(
                "The newcomer takes the last seed, and plays someone who had a bye: "
                "the lowest seed among those who haven’t played yet."
            )
        elif any(seats_rounds(kind_of(stage)) for stage in self.board["stages"][:1]):
            self.explanation = _(
                "If this round hasn’t begun, the newcomer gets a seat in it, and you are told which tables "
                "change. Otherwise they join in the next round. They get no points for rounds that they miss."
            )
        return super().get_context_data(**context)

    def perform(self, form: EntrantForm, confirm: Confirmation) -> str:
        new = NewEntrant(**form.cleaned_data)
        name = self.once(lambda: add_entrant(self.event.pk, new, by=self.actor, confirm=confirm).name)
        opponents = Side.objects.filter(match__event=self.event, match__sides__entrant__name=name)
        taken = opponents.exclude(entrant__name=name).values("entrant__name", "match__number").first()
        if taken and taken["entrant__name"] and has_a_bye_to_take(self.board):
            about = {"name": name, "other": taken["entrant__name"], "match": taken["match__number"]}
            return gettext("%(name)s is entered, and plays %(other)s in match %(match)d.") % about
        return gettext("%s is entered.") % name

    def get_success_url(self) -> str:
        return self.desk_url  # where a late entry is offered the bye


class EditEntrant(EntrantAction):
    title = _("Edit")
    button = _("Save")
    explanation = _("For the same entrant under a corrected name. Every result stays.")

    def get_form(self, form_class: Any = None) -> EntrantForm:
        if self.entrant.has_members:
            self.explanation = _("Every result stays. Members who stay keep their links.")
        return self.entrant_form("group")

    def get_initial(self) -> dict[str, Any]:
        known = asdict(as_new_entrant(self.entrant))
        party = self.hosting.people.members_among(self.entrant.participants.all())
        return known | {"members": members_as_text(party) or team_as_text(self.entrant.member_names)}

    def perform(self, form: EntrantForm, confirm: Confirmation) -> str:
        before = dict(self.entrant.participants.values_list("id", "name"))
        entrant = edit_entrant(self.event.pk, self.entrant.pk, by=self.actor, **form.cleaned_data)
        for person in entrant.participants.all() if entrant.has_members else ():
            about = {"old": before.get(person.pk), "new": person.name}
            if not about["old"]:
                form.notices.append(gettext("%(new)s has joined, and has a link under Seats.") % about)
            elif about["old"] != about["new"]:
                form.notices.append(gettext("“%(old)s” is now “%(new)s”, with the same link.") % about)
        return gettext("Saved.")


class Substitute(EntrantAction):
    title = button = _("Substitute")
    explanation = _("The newcomer takes over this place and its results. Past matches say who played them.")

    def get_form(self, form_class: Any = None) -> EntrantForm:
        return (
            self.entrant_form("group")
            if self.hosting.people.has_teams
            else self.entrant_form("group", "members")
        )

    def get_initial(self) -> dict[str, Any]:
        """In a team, most stay as they are."""
        if not (members := self.entrant.member_names):
            return {}
        name = "" if self.entrant.name == name_after(members) else self.entrant.name
        return {"name": name, "members": team_as_text(members), "club": self.entrant.club}

    def perform(self, form: EntrantForm, confirm: Confirmation) -> str:
        newcomer = NewEntrant(**form.cleaned_data)
        entrant = substitute(self.event.pk, self.entrant.pk, newcomer, by=self.actor, confirm=confirm)
        return gettext("%s takes the place.") % entrant.name


class WithdrawalForm(DeskForm):
    disqualify = forms.BooleanField(
        label=_("Disqualify"), required=False, help_text=_("They are placed last.")
    )


class RoundRobinWithdrawalForm(WithdrawalForm):
    strike_results = forms.BooleanField(
        label=_("Strike their results"),
        required=False,
        help_text=_("None of their matches count, played or not, instead of the rest being walkovers."),
    )


class Withdraw(EntrantAction):
    title = button = _("Withdraw")

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        self.explanation = gettext(self.hosting.mode.on_leaving)
        if plays_at_tables(self.board):
            self.explanation = gettext(
                "A round of pods or a final table that hasn’t begun is seated without them. "
                "At any other table the rest play on, "
                "and they forfeit unless you enter a result for them. You can reinstate them later."
            )
        return super().get_context_data(**context)

    def get_form_class(self) -> type[WithdrawalForm]:
        can_strike = any(kind_of(stage).can_strike_results for stage in self.board["stages"])
        return RoundRobinWithdrawalForm if can_strike else WithdrawalForm

    def get_initial(self) -> dict[str, Any]:
        disqualified = self.entrant.departure == Entrant.Departure.DISQUALIFIED
        return {"disqualify": disqualified, "strike_results": self.entrant.results_struck}

    def perform(self, form: WithdrawalForm, confirm: Confirmation) -> str:
        withdraw(self.event.pk, self.entrant.pk, by=self.actor, confirm=confirm, **form.cleaned_data)
        return gettext("%s has left the event.") % self.entrant.name


class Reinstate(EntrantAction):
    title = button = _("Reinstate")

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        reinstate(self.event.pk, self.entrant.pk, by=self.actor, confirm=confirm)
        return gettext("%s is back in the event.") % self.entrant.name


class ReseedForm(DeskForm):
    order = forms.CharField(label=_("Seed order"), widget=forms.Textarea({"rows": 18, "spellcheck": "false"}))


class Reseed(EntrantsAction):
    title = button = _("Reseed")
    explanation = _(
        "Put the names in their new order. A result stays as long as the same entrants still meet."
    )
    form_class = ReseedForm

    def get_initial(self) -> dict[str, Any]:
        return {
            "order": "\n".join(
                one["name"] for one in self.board["entrants"] if one["kind"] != Entrant.Kind.AUTOMA
            )
        }

    def perform(self, form: ReseedForm, confirm: Confirmation) -> str:
        ids = dict(self.event.entrants.values_list("name_key", "id"))
        names = [line.strip() for line in form.cleaned_data["order"].splitlines() if line.strip()]
        if unknown := [name for name in names if name_key(name) not in ids][:MAX_REQUEST_FAULTS]:
            raise BadInput({"order": [gettext("“%s” is not in this event.") % name for name in unknown]})
        reseed(self.event.pk, [ids[name_key(name)] for name in names], by=self.actor, confirm=confirm)
        return gettext("The seeds are changed.")


class ShuffleSeeds(EntrantsAction):
    title = button = _("Shuffle the seeds")
    explanation = _("Everyone gets a seed by lot. A result stays as long as the same entrants still meet.")

    def depends_on(self) -> object:
        return [entrant["id"] for entrant in self.board["entrants"]]

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        shuffle_seeds(self.event.pk, by=self.actor, confirm=confirm)
        return gettext("The seeds are shuffled.")


class SortSeeds(EntrantsAction):
    title = button = _("Seed by rating")
    explanation = _(
        "The highest rating becomes the first seed, and those with none come last. "
        "A result stays as long as the same entrants still meet."
    )

    def depends_on(self) -> object:
        return [(entrant["id"], entrant["rating"]) for entrant in self.board["entrants"]]

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        sort_seeds_by_rating(self.event.pk, by=self.actor, confirm=confirm)
        return gettext("The seeds follow the ratings.")
