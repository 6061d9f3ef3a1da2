"""A team as the bot pictures it from its view, and what a purchase would make of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self, TypeAlias

from games.core.game import Action, View
from games.golden_cup.effects import LEVELS, effect_type
from games.golden_cup.pack import Tokens
from games.golden_cup.tokens import improved, of_type, to_add

Written: TypeAlias = Mapping[str, Any]  # a card, effect, count or deed, as a view gives it

# What one more Champion adds to a count, for a coach who has an eye on it.
_GROWTH = {
    "icons": 0.45,
    "different-icons": 0.6,
    "sets": 0.3,
    "champions": 1.0,
    "effect-types": 0.4,
    "tokens": 1.0,
    "scout-level": 0.25,
    "stadium-level": 0.25,
}
_MOST = {"different-icons": 5, "effect-types": 4, "scout-level": 3, "stadium-level": 3}
_NARROWED = 0.45  # the share of that growth which is of one deck, type or value
_LIKELY_TOKENS = (3, -2, 3, 2, -3, 3)  # a team gains about one a round
_TRAININGS_A_ROUND = 0.7
# Roughly, the Fame that a token brings in each match.
TOKEN_WORTH = {1: 0.05, 2: 0.25, 3: 0.55, 4: 0.8, -1: 0.2, -2: 0.35, -3: 0.48, -4: 0.55}


@dataclass(frozen=True, slots=True)
class Team:
    supply: Tokens
    tokens: tuple[int, ...]
    champions: tuple[Written, ...] = ()
    scout: int = 0  # from 0, as is the Stadium
    stadium: int = 0
    sponsors: int = 0
    fame: int = 0  # gained since the view was drawn

    @classmethod
    def seen_in(cls, view: View) -> Self:
        you = view["you"]
        own = view["players"][you["seat"]]
        return cls(
            Tokens(**you["board"]["tokens"]),
            tuple(own["tokens"]),
            tuple(you["champions"]),
            LEVELS.index(own["scout"]),
            LEVELS.index(own["stadium"]),
            own["sponsors"],
        )

    def effects(self, when: str) -> list[Written]:
        return [effect for card in self.champions for effect in card["effects"] if effect["when"] == when]

    def times(self, effect: Written, to_come: float = 0) -> float:
        """How often it is likely to be done, once `to_come` more Champions have been played."""
        times = 1.0
        if condition := effect.get("provided"):
            found = self._count(condition, to_come)
            times = max(0, min(1, found + 1 - condition["at_least"]))
            times *= max(0, min(1, condition.get("at_most", found) + 1 - found))
        if repeat := effect.get("for_each"):
            found, per = self._count(repeat, to_come), repeat["per"]
            rounded = max(found // per, (found - (per - 1) / 2) / per) if to_come else found // per
            times *= min(rounded, repeat.get("most", rounded))
        return times

    def _count(self, wanted: Written, to_come: float) -> float:
        growth = _GROWTH[wanted["count"]] * to_come
        if wanted.keys() & {"deck", "effect_type", "token", "value"}:
            growth *= _NARROWED
        if "deck" in wanted and LEVELS.index(wanted["deck"]) < self.scout:
            growth = 0
        found = self._count_now(wanted) + growth
        return min(found, _MOST.get(wanted["count"], found))

    def _count_now(self, wanted: Written) -> int:
        icons = [icon for card in self.champions for icon in card["icons"]]
        match wanted["count"]:
            case "icons":
                return icons.count(wanted["icon"])
            case "different-icons":
                return len(set(icons))
            case "sets":
                return int(min(icons.count(icon) // wanted["icons"].count(icon) for icon in wanted["icons"]))
            case "champions":
                return sum(
                    wanted.get("deck") in (None, card["deck"])
                    and wanted.get("effect_type") in (None, *_effect_types(card))
                    for card in self.champions
                )
            case "effect-types":
                return len({kind for card in self.champions for kind in _effect_types(card)})
            case "tokens":
                tokens = of_type(self.tokens, wanted.get("token"))
                return sum(wanted.get("value") in (None, value) for value in tokens)
        return 1 + (self.scout if wanted["count"] == "scout-level" else self.stadium)

    def after(self, action: Action) -> "Team":
        """For a development, a change of tokens or the discard of a Champion."""
        if name := action.get("develop"):
            team = replace(self, **{name: getattr(self, name) + 1})
            return team._set_off(e for e in self.effects("develops") if e.get("only", name) == name)
        if "release" in action:
            return replace(self, champions=tuple(c for c in self.champions if c["card"] != action["release"]))
        gone = action.get("improve") or action.get("train") or action.get("drop")
        return self._swap(gone, action.get("to") or action.get("learn"))

    def joined_by(self, card: Written) -> "Team":
        """Leaves any discard of a Champion to the caller, who knows what each is worth."""
        team = replace(self, champions=(*self.champions, card))
        on_icons = [e for e in team.effects("icon-played") for icon in card["icons"] if icon == e["icon"]]
        return team._set_off([*(e for e in card["effects"] if e["when"] == "played"), *on_icons])

    def _set_off(self, effects: Iterable[Written]) -> "Team":
        team = self
        for effect in effects:
            for deed in effect["deeds"] * int(team.times(effect)):
                team = team._do(deed)
        return team

    def _do(self, deed: Written) -> "Team":
        tokens = of_type(self.tokens, deed.get("token"))
        match deed["do"]:
            case "fame":
                return replace(self, fame=self.fame + deed["amount"])
            case "sponsor":
                return replace(self, sponsors=self.sponsors + deed["amount"])
            case "add-token":
                return self.with_token(deed["value"])
            case "discard-token":
                return self._swap(min(tokens, key=abs, default=None), None)
            case "improve":
                return self._improve(dict.fromkeys(tokens, int(deed["amount"])))
        return self

    def trained(self, times: int) -> "Team":
        team = self
        for _time in range(times):
            team = team._improve({token: 1 if token > 0 else 2 for token in team.tokens})
        return team

    def with_token(self, value: int) -> "Team":
        return self._swap(None, to_add(value, self.tokens, self.supply))

    def _improve(self, steps: Mapping[int, int]) -> "Team":
        """The one token that gains most by its steps."""
        ways = [(old, new) for old in steps if (new := improved(old, steps[old], self.tokens, self.supply))]
        if not ways:
            return self
        return self._swap(*max(ways, key=lambda way: TOKEN_WORTH[way[1]] - TOKEN_WORTH[way[0]]))

    def _swap(self, gone: int | None, come: int | None) -> "Team":
        tokens = [*self.tokens, come] if come else list(self.tokens)
        if gone:
            tokens.remove(gone)
        return replace(self, tokens=tuple(sorted(tokens)))


@lru_cache(maxsize=4096)
def likely_tokens(tokens: tuple[int, ...], supply: Tokens, rounds_on: int) -> tuple[int, ...]:
    """What they will have grown into after that many more rounds of buying."""
    team = Team(supply, tokens)
    for value in _LIKELY_TOKENS[:rounds_on]:
        team = team.with_token(value)
    return team.trained(round(rounds_on * _TRAININGS_A_ROUND)).tokens


def _effect_types(card: Written) -> list[str]:
    return [effect_type(effect["when"]) for effect in card["effects"]]
