"""Entering the lots that were drawn for a bracket's halves."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminRadioSelectWidget

from tournaments.admin.base import EventAction
from tournaments.board.shapes import BoardLot
from tournaments.forms import DeskForm
from tournaments.services.change import Confirmation
from tournaments.services.pairing.lots import enter_lots


class EnterLots(EventAction):
    title, button = _("The bracket’s lots"), _("Save the lots")

    @cached_property
    def lots(self) -> list[BoardLot]:
        every = (lot for stage in self.board["stages"] for lot in stage["lots"])
        return [lot for lot in every if lot["upper_half"] and lot["lower_half"]]

    def depends_on(self) -> object:
        return [(lot["upper_half"], lot["lower_half"]) for lot in self.lots]

    def get_form(self, form_class: Any = None) -> DeskForm:
        form = DeskForm(**self.get_form_kwargs())
        names = {entrant["id"]: entrant["name"] for entrant in self.board["entrants"]}
        for lot in self.lots:
            first, second = lot["places"]
            one, other = sorted((lot["upper_half"] or 0, lot["lower_half"] or 0))
            halves = gettext("Upper half: %(upper)s. Lower half: %(lower)s.")
            form.fields[f"lot_{first}"] = forms.TypedChoiceField(
                label=gettext("Places %(first)d and %(second)d") % {"first": first, "second": second},
                choices=[
                    (upper, halves % {"upper": names[upper], "lower": names[lower]})
                    for upper, lower in ((one, other), (other, one))
                ],
                coerce=int,
                initial=lot["upper_half"],
                widget=UnfoldAdminRadioSelectWidget(),
            )
        return form

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        if self.lots:
            self.explanation = _(
                "Of each pair of places, one goes into the bracket’s upper half and one into the lower. "
                "Cupboard draws these lots. If yours were drawn elsewhere, change those that differ."
            )
        else:
            self.explanation = _(
                "There are no lots to enter. A Champions League’s come once its table is final."
            )
        return super().get_context_data(**context)

    def perform(self, form: DeskForm, confirm: Confirmation) -> str:
        changed = [form.cleaned_data[name] for name in form.changed_data]
        enter_lots(self.event.pk, changed, by=self.actor, confirm=confirm)
        return gettext("The lots are saved.")
