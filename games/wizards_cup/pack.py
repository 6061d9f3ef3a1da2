"""The 18 Wizards, and what must hold for any set of them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from pydantic import ValidationError, field_validator
from pydantic_core import InitErrorDetails

from common.text import gettext as _
from games.core.packs import Pack, check_names_differ
from games.wizards_cup.duels import Duels
from games.wizards_cup.elements import ELEMENTS
from games.wizards_cup.powers import Wizard
from games.wizards_cup.table import Side, Table

SET_SIZE, TEAM_SIZE, DECK_SIZE = 18, 6, 5
_FEWEST_DEFEATS = 2


class WizardsPack(Pack):
    game: Literal["wizards-cup"]
    wizards: tuple[Wizard, ...]  # each player has a copy of every one

    @field_validator("wizards")
    @classmethod
    def _are_a_full_set(cls, wizards: tuple[Wizard, ...]) -> tuple[Wizard, ...]:
        if len(wizards) != SET_SIZE:
            message = _("A pack has %(needed)d Wizards, and this has %(count)d.")
            raise ValueError(message % {"needed": SET_SIZE, "count": len(wizards)})
        check_names_differ(wizard.name for wizard in wizards)
        if missing := [element for element in ELEMENTS if all(w.element != element for w in wizards)]:
            raise ValueError(_("Every Element needs a Wizard. There is none of %s.") % ", ".join(missing))
        return wizards

    @field_validator("wizards")
    @classmethod
    def _can_all_be_beaten(cls, wizards: tuple[Wizard, ...]) -> tuple[Wizard, ...]:
        message = _("Every Wizard must lose to at least two others, one on one. %(name)s loses to %(count)d.")
        defeats = _defeats(wizards)
        faults = [
            InitErrorDetails(
                type="value_error",
                loc=(card,),
                input=wizard.name,
                ctx={"error": message % {"name": wizard.name, "count": defeats[card]}},
            )
            for card, wizard in enumerate(wizards)
            if defeats[card] < _FEWEST_DEFEATS
        ]
        if faults:  # unlike a ValueError, this can point at each card
            raise ValidationError.from_exception_data(cls.__name__, faults)
        return wizards


def _defeats(wizards: Sequence[Wizard]) -> Counter[int]:
    """With no other card on the table. It counts when both lose."""
    defeats = Counter[int]()
    for pair in combinations(range(len(wizards)), 2):
        table = Table([Side("", [card]) for card in pair])
        Duels(wizards, table).play_unattended()
        defeats.update(pair[side] for side in table.reports[0].verdict.losers)
    return defeats
