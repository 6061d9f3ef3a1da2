"""Fixtures that spare a game the work that a test isn't about."""

import pytest

from games.wizards_cup.game import GAME as WIZARDS_CUP


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Asking Django for the language would take nearly half of a game's time."""
    monkeypatch.setattr("common.text._translate", str)


@pytest.fixture
def hasty_wizards(monkeypatch):
    """Wizards Cup's bots don't search. Any action like the first leads on."""

    def choose(_game, _view, actions, chance):
        onward = [action for action in actions if action.keys() == actions[0].keys()]
        return onward[chance.below(len(onward))]

    monkeypatch.setattr(type(WIZARDS_CUP), "bot", choose)
