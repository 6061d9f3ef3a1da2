"""Lays out a format's options: the common ones first, and the rest in a fold."""

from collections.abc import Collection
from dataclasses import dataclass

from django import forms

from tournaments.admin.value_fields import differs_from_default
from tournaments.engine.sports.options import SportOptions

# An option that isn't listed comes before these.
_ORDER = (
    *("seats", "groups", "advance", "best_thirds", "rounds", "top_cut", "pots", "opponents_per_pot", "legs"),
    *("pairing", "final_table", "place_points", "lowest_wins"),
    *("best_of", "points", "ranking", "third_place", "places", "finals_best_of", "finals_from", "reset"),
    *("knockout_legs", "final_legs", "away_goals", "fewest_seats"),
)
_RARE = frozenset(_ORDER[_ORDER.index("places") :])
_RARE_WITHOUT_A_TABLE = frozenset({"groups", "legs"})
_BUILDER = "stages"
_SPORT_RULES = SportOptions.model_fields.keys() - {"sport"}


def _option(field: forms.BoundField) -> str:
    return field.name.rpartition("-")[2]


@dataclass(frozen=True, slots=True)
class OptionSet:
    formats: list[str]  # for which it is shown
    fields: list[forms.BoundField]
    also_folded: Collection[str] = ()

    @property
    def builder(self) -> forms.BoundField | None:
        return next((field for field in self.fields if _option(field) == _BUILDER), None)

    @property
    def common(self) -> list[forms.BoundField]:
        others = {*self._rare, *_SPORT_RULES, _BUILDER}
        return self._in_order([field for field in self.fields if _option(field) not in others])

    @property
    def folded(self) -> list[forms.BoundField]:
        return self._in_order([field for field in self.fields if _option(field) in self._rare])

    @property
    def sport_rules(self) -> list[forms.BoundField]:
        return [field for field in self.fields if _option(field) in _SPORT_RULES]

    @property
    def has_own_sport_rules(self) -> bool:
        return any(field.errors or differs_from_default(field) for field in self.sport_rules)

    @property
    def is_unfolded(self) -> bool:
        """Neither a choice nor a refusal is hidden."""
        return any(field.errors or differs_from_default(field) for field in self.folded)

    @property
    def _rare(self) -> set[str]:
        has_a_table = "points" in map(_option, self.fields)
        return {*_RARE, *self.also_folded, *(() if has_a_table else _RARE_WITHOUT_A_TABLE)}

    def _in_order(self, fields: list[forms.BoundField]) -> list[forms.BoundField]:
        """The legs of a tie stand with those of the final."""
        ranks = {option: rank for rank, option in enumerate(_ORDER)}
        if "legs" in self._rare:
            ranks |= {"legs": ranks["knockout_legs"], "groups": len(ranks)}
        return sorted(fields, key=lambda field: ranks.get(_option(field), -1))
