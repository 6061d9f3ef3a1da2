"""The form that someone signs up with, on their phone or at the desk."""

import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.board.sign_ups import Subject, rules_of
from tournaments.engine.limits import MAX_ANSWER_LENGTH, MAX_NAME_LENGTH, MAX_RATING
from tournaments.exchange.people_list import read_team
from tournaments.forms import DeskForm
from tournaments.services.sign_ups.applications import Application


def _answer_name(question: str) -> str:
    """By its text, so that a form that was opened before the questions changed can't misplace an answer."""
    return f"answer-{hashlib.sha256(question.encode()).hexdigest()[:10]}"


class ApplicationForm(DeskForm):
    """At the desk only a name is required."""

    def __init__(self, subject: Subject, *, at_the_desk: bool = False, **binding: Any) -> None:
        super().__init__(**binding)
        self._rules, self._at_the_desk = rules_of(subject), at_the_desk
        asks = dict[str, str](self._rules.asks.items())
        label = _("Name") if at_the_desk else _("Your name")
        if "members" in asks:
            label = _("Team name") if asks["members"] == "required" else _("Your name, or your team’s")
        name = forms.CharField(label=label, max_length=MAX_NAME_LENGTH)
        self._add(
            "name", name, required="members" not in asks, autocomplete="off" if "members" in asks else "name"
        )
        for detail, field in self._details().items():
            if detail in asks:
                self._add(detail, field, required=asks[detail] == "required" and not at_the_desk)
        for question in self._rules.questions:
            field = forms.CharField(label=question.text, max_length=MAX_ANSWER_LENGTH)
            self._add(_answer_name(question.text), field, required=question.required and not at_the_desk)

    def _details(self) -> dict[str, forms.Field]:
        address = forms.TextInput({"type": "email", "autocomplete": "off" if self._at_the_desk else "email"})
        return {
            "members": forms.CharField(
                label=_("Team members"),
                widget=forms.Textarea({"rows": 3}),
                help_text=_("One on each line, yourself first."),
            ),
            "club": forms.CharField(label=_("Club"), max_length=MAX_NAME_LENGTH),
            "rating": forms.FloatField(label=_("Rating"), min_value=0, max_value=MAX_RATING),
            "email": forms.CharField(label=_("Email address"), widget=address),
        }

    def _add(self, name: str, field: forms.Field, *, required: bool, autocomplete: str = "") -> None:
        field.required = field.widget.is_required = required
        if not self._at_the_desk:
            field.widget.attrs |= {
                "class": "field",
                **({"autocomplete": autocomplete} if autocomplete else {}),
            }
        self.add_field(name, field)

    def field_for(self, path: str) -> str | None:
        name, _dot, index = path.partition(".")
        if name == "answers" and index.isdecimal() and int(index) < len(self._rules.questions):
            return _answer_name(self._rules.questions[int(index)].text)
        return super().field_for(name)

    def application(self) -> Application:
        typed = self.cleaned_data
        members = [line for line in typed.get("members", "").splitlines() if line.strip()]
        if len(members) == 1:  # they were typed with commas after all
            members = [member.name for member in read_team(members[0])]
        answers = {one.text: typed[_answer_name(one.text)] for one in self._rules.questions}
        details = {name: typed[name] for name in ("name", "email", "club", "rating") if name in typed}
        return Application(**details, members=members, answers=answers)
