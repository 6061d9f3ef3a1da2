"""The organiser's say in a table: settling ties and adjusting points."""

from functools import cached_property, partial
from typing import Any

from django import forms
from django.db.models import Max
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import EventAction
from tournaments.admin.stage_questions import members_of
from tournaments.board.shapes import BoardEntrant
from tournaments.engine.limits import MAX_REASON_LENGTH
from tournaments.forms import DeskForm
from tournaments.models import DecisionPlace
from tournaments.services.change import Confirmation
from tournaments.services.results.adjustments import adjust_points
from tournaments.services.results.ties import draw_lots, settle_tie


class TieForm(DeskForm):
    def __init__(self, *args: Any, tied: list[BoardEntrant], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [(entrant["id"], entrant["name"]) for entrant in tied]
        self._places = [f"place_{place}" for place in range(1, len(tied) + 1)]
        for place, (name, entrant) in enumerate(zip(self._places, tied, strict=True), 1):
            label = gettext("Number %d in the tie") % place
            self.add_field(
                name, forms.TypedChoiceField(label=label, choices=choices, coerce=int, initial=entrant["id"])
            )
        help_text = gettext("Shown under the names in the table: fair play, say. Lots need no reason.")
        self.add_field(
            "reason",
            forms.CharField(
                label=gettext("Reason"), max_length=MAX_REASON_LENGTH, required=False, help_text=help_text
            ),
        )

    def order(self) -> list[list[int]]:
        return [[self.cleaned_data[name]] for name in self._places]


class SettleTie(EventAction):
    title = _("Settle a tie")
    template_name = "admin/desk/tie.html"
    form_class = TieForm
    button = _("Save this order")

    @cached_property
    def tied(self) -> list[BoardEntrant]:
        entrants = {str(entrant["id"]): entrant for entrant in self.board["entrants"]}
        return [
            entrants[wanted] for wanted in self.request.GET.get("of", "").split(",") if wanted in entrants
        ]

    def get_initial(self) -> dict[str, Any]:
        return {"reason": gettext("As at the table")} if self.host else {}

    def depends_on(self) -> object:
        decided = DecisionPlace.objects.filter(entrant__in=[entrant["id"] for entrant in self.tied])
        return decided.aggregate(Max("decision"))

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"tied": self.tied}

    def perform(self, form: TieForm, confirm: Confirmation) -> str:
        if "lots" in self.request.POST:
            draw_lots(
                self.event.pk,
                [entrant["id"] for entrant in self.tied],
                by=self.actor,
                confirm=confirm,
                stage_name=self.stage_name,
            )
            return gettext("The lots are drawn.")
        settle_tie(
            self.event.pk,
            form.order(),
            form.cleaned_data["reason"],
            by=self.actor,
            confirm=confirm,
            stage_name=self.stage_name,
        )
        return gettext("The tie is settled.")


class AdjustmentForm(DeskForm):
    points = forms.DecimalField(
        label=_("Points"), decimal_places=2, help_text=_("Negative to take points away.")
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=MAX_REASON_LENGTH, help_text=_("Shown under the table.")
    )

    def __init__(self, *args: Any, entrants: list[BoardEntrant], stages: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", "—"), *((entrant["id"], entrant["name"]) for entrant in entrants)]
        self.add_field(
            "entrant", forms.TypedChoiceField(label=gettext("Entrant"), choices=choices, coerce=int)
        )
        if len(stages) > 1:
            tables = [
                ("", gettext("The last that the entrant has been in")),
                *((name, name) for name in stages),
            ]
            self.add_field("stage", forms.ChoiceField(label=gettext("Table"), choices=tables, required=False))
        self.order_fields(["entrant", "stage"])


class AdjustPoints(EventAction):
    title = button = _("Adjust points")
    form_class = AdjustmentForm
    explanation = _("Adjustments add up. To take one back, enter its opposite.")

    def get_form_kwargs(self) -> dict[str, Any]:
        stages = [stage["name"] for stage in self.board["stages"] if members_of(stage)]
        return super().get_form_kwargs() | {"entrants": self.board["entrants"], "stages": stages}

    def depends_on(self) -> object:
        """A stage that has gained its entrants since would take the points."""
        return self.get_form_kwargs()["stages"]

    def perform(self, form: AdjustmentForm, confirm: Confirmation) -> str:
        typed = form.cleaned_data
        adjust = partial(adjust_points, self.event.pk, typed["entrant"], typed["points"], typed["reason"])
        self.once(lambda: adjust(by=self.actor, confirm=confirm, stage_name=typed.get("stage", "")).pk)
        return gettext("The points are adjusted.")
