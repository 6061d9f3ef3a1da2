"""The fields that choose a sport and adjust its rules, and what their script knows of each sport."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from django import forms
from django.templatetags.static import static
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.admin.value_fields import value_field
from tournaments.engine.criteria import STEPS
from tournaments.engine.criterion_words import step_words
from tournaments.engine.ledger import tidy
from tournaments.engine.named_rankings import NAMED_RANKINGS
from tournaments.engine.rules import Points, SportRules
from tournaments.engine.sports import NO_SPORT, SPORTS, Sport
from tournaments.engine.sports.options import SportOptions, options_of
from tournaments.forms import DeskSelect

SPORT = "sport"


class _SportSelect(DeskSelect):
    """It brings the script that shows each sport's usual values in the rest of its form."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return format_html(
            '{}{}<script type="module" src="{}"></script>',
            super().render(name, value, attrs, renderer),
            _known_to_the_script(get_language()),
            static("tournaments/sport.js"),
        )


@lru_cache(maxsize=8)
def _known_to_the_script(language: str) -> SafeString:
    known = {
        "sports": {name: _usual(name, sport) for name, sport in {"": NO_SPORT, **SPORTS}.items()},
        "rankings": {name: ranking.criteria for name, ranking in NAMED_RANKINGS.items()},
        "moveUp": _("Move up"),
        "steps": {step: step_words(step) for step in STEPS},
    }
    return json_script(known, "sports")


def sport_fields(names: Iterable[str] = SportOptions.model_fields) -> Iterator[tuple[str, forms.Field]]:
    for name in names:
        field = value_field(SportOptions.model_fields[name], default_varies=False)
        if name != SPORT:
            field.widget.attrs |= {"data-sport-rule": name, "placeholder": ""}
        yield name, field


def with_its_script(field: forms.Field) -> forms.Field:
    """Return the field `sport`, as the one that decides for its whole form."""
    assert isinstance(field, forms.ChoiceField)
    field.widget = _SportSelect({"data-sport": True})
    field.choices = [
        ("", _("Not named: goals, as in football")),
        *((n, _(s.title)) for n, s in SPORTS.items()),
    ]
    return field


def event_sport_fields() -> Iterator[tuple[str, forms.Field]]:
    return ((name, with_its_script(one) if name == SPORT else one) for name, one in sport_fields())


def _has_a_use(step: str, rules: SportRules) -> bool:
    if step in ("tries", "try-difference"):
        return rules.tries
    if step in ("point-ratio", "point-share", "point-difference", "head-to-head-point-ratio"):
        return rules.sets is not None
    return step not in ("game-win", "opponent-game-win") or rules.scoring != "goals"


def _usual(name: str, sport: Sport) -> dict[str, Any]:
    points = sport.options.get("points")
    rules = SportOptions(sport=name or None).rules(Points(*points) if points else None) or sport.rules
    values: dict[str, object] = {
        "close_points": ", ".join(str(tidy(one)) for one in rules.close_points or ()),
        "try_bonus": rules.try_bonus,
        "losing_bonus": rules.losing_bonus,
        "leavers_results": "",
    }
    if sets := rules.sets:
        last = rules.last_set or sets
        values |= {"set_points": sets.target, "set_margin": sets.margin, "set_cap": sets.cap or 0}
        values |= {"last_set_points": last.target, "last_set_cap": last.cap or 0}
    return {
        "options": sport.options,
        "rules": {option: values[option] for option in options_of(sport)},
        "units": sport.words.units,
        "unused": [step for step in STEPS if not _has_a_use(step, rules)],
    }
