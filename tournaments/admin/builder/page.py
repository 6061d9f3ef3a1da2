"""Draws the builder again for its script, with one of its buttons pressed. It stores nothing."""

import re
from contextlib import suppress
from typing import Any

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from common.errors import BadInput
from tournaments.admin.base import AdminPage
from tournaments.admin.builder.checks import slips, tried
from tournaments.admin.builder.controls import TrialForm, read_sketch
from tournaments.admin.builder.drawing import builder_context
from tournaments.admin.builder.sketch import Sketch
from tournaments.engine.limits import MIN_ENTRANTS
from tournaments.engine.names import tidy_group
from tournaments.exchange.entrant_list import read_pasted_entrants
from tournaments.models import Entrant, Event, Role


class RedrawBuilder(AdminPage):
    http_method_names = ["post"]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (self.user.may_create or Event.objects.run_by(self.user, Role.ORGANISER).exists()):
            raise PermissionDenied
        if not re.fullmatch("[a-z_-]{1,60}", name := request.POST.get("builder", "")):
            raise BadRequest
        sketch = read_sketch(request.POST, name)
        trial, listed = TrialForm.of(sketch, name), _groups_listed(request.POST.get("entrants", ""))
        groups = listed or [""] * trial.number("size")
        focus = _press(request.POST.get("pressed", ""), sketch, len(groups))
        faults, estimate = slips(sketch), None
        if sketch.stages and not faults:
            try:
                day = {"tables": trial.number("tables"), "minutes": trial.number("minutes")}
                estimate = tried(sketch, groups, **day, sport=request.POST.get("sport", ""))
            except BadInput as refusal:
                faults = refusal.messages
        shown = {"size": len(groups), "is_listed": bool(listed), "focus": focus and f"id_{name}-{focus}"}
        context = builder_context(sketch, name, faults, estimate) | shown
        return render(request, "admin/builder/_builder.html", context)


def _groups_listed(text: str) -> list[str]:
    """Return each listed entrant's group. A list that can't be read yet is its own form's to refuse."""
    with suppress(BadInput):
        if len(entrants := read_pasted_entrants(text, kinds=Entrant.Kind.values)) >= MIN_ENTRANTS:
            return [tidy_group(entrant.group) for entrant in entrants]
    return []


def _press(button: str, sketch: Sketch, entrants: int) -> str:
    """Do what the button says, and return the control that the keyboard goes on from."""
    stages = {str(position): stage for position, stage in enumerate(sketch.stages)}
    match button.split():
        case ["start"]:
            sketch.start_from(sketch.trial["ready_made"], entrants)
            return "start"
        case ["add"]:
            sketch.add_stage()
            return f"{len(sketch.stages) - 1}-name"
        case ["remove", at] if at in stages:
            sketch.remove_stage(stages[at])
            return "add"
        case ["up", at] if at in stages:
            sketch.move_up(stages[at])
            return f"{sketch.stages.index(stages[at])}-name"
        case ["add-source", at] if at in stages:
            sketch.add_source(stages[at])
            return f"{at}-from-{len(stages[at].sources) - 1}-stage"
        case ["remove-source", at, number] if at in stages:
            stages[at].sources = [one for n, one in enumerate(stages[at].sources) if str(n) != number]
            return f"{at}-add-source" if int(at) else f"{at}-name"
    return ""
