"""Fixtures that spare a game the work that a test isn't about."""

from functools import cache

import pytest

from games.challengers.game import GAME as CHALLENGERS
from games.golden_cup.game import GAME as GOLDEN_CUP
from games.wizards_cup import bot, guessing, strategy, tactics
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


@pytest.fixture
def novice_wizards(monkeypatch):
    """Wizards Cup's own bots, with little practice and a short search. No other test gets their study."""
    monkeypatch.setattr(bot, "study_of", cache(strategy.study_of.__wrapped__))
    for module, names in [
        (tactics, ["_BOOK_ROUNDS", "_BOOK_STEPS"]),
        (guessing, ["_OPENINGS", "_ANSWER_STEPS"]),
        (strategy, ["_TEAM_STARTS", "_TEAM_STEPS", "_ORDER_STARTS", "_ORDER_STEPS", "_SWAP_STEPS"]),
    ]:
        for name in names:
            monkeypatch.setattr(module, name, 3)


@pytest.fixture
def hasty_circuits(monkeypatch):
    """Golden Cup's bots buy nothing, and Challengers' take the first thing offered."""
    monkeypatch.setattr(type(GOLDEN_CUP), "bot", lambda _game, _view, actions, _chance: actions[-1])
    monkeypatch.setattr(type(CHALLENGERS), "bot", lambda _game, _view, actions, _chance: actions[0])
