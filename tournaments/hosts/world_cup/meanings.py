"""The World Cup game's terms."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.hosts.glossary import Meaning, terms


def meanings() -> Iterator[Meaning]:
    yield from terms(
        {
            _("Goals/penalties, goals/penalties, goals, penalties"): _(
                "Every card, rating and total is written goals/penalties, as 2/1. More goals win. Penalties "
                "count only when the goals are level."
            ),
            _("Rating, rating"): _("A team’s own strength. It is added to the cards on its field."),
            _("Field, field, fields"): _(
                "A team’s row in its group. Anyone may lay a card there: good ones for their own teams, and "
                "poor ones for rivals. The best two totals of each group go through."
            ),
            _("Half-field, half-field, half-fields"): _(
                "One side of a knockout game. Its cards count for whichever team gets there."
            ),
            _("Bank, bank"): _(
                "It owns the teams that no manager drew. If one of them wins, no manager does."
            ),
            _("Manager, manager, managers"): _(
                "A player. Who owns a team is secret until it is eliminated or plays a knockout game. The "
                "letters on a card say who laid it."
            ),
            _("Best thirds, best thirds"): _(
                "In a World Cup, the four third-placed teams with the best totals go through too."
            ),
        }
    )
