"""Controls that are written at once are those that Django's own templates would draw."""

from django import forms
from django.forms.renderers import DjangoTemplates
from pytest_django.asserts import assertHTMLEqual

from tournaments.forms import PlainSelect

ATTRIBUTES = {"title": '"><b>', "step": 0.5, "max": 10_000, "required": True, "hidden": False}
CHOICES = [(None, "—"), (1000, "<i>"), ('"&', "Quoted"), (1000, "Again")]


def test_a_select_and_its_attributes():
    for choices in (CHOICES, [("<u>", CHOICES)]):
        for value in (None, 1000, '"&', "unlisted"):
            assertHTMLEqual(
                PlainSelect(ATTRIBUTES, choices).render("n", value),
                forms.Select(ATTRIBUTES, choices).render("n", value, renderer=DjangoTemplates()),
            )
