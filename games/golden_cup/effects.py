"""The vocabulary in which cards are written. docs/games/golden-cup.md explains each word."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, StrictInt, model_validator

from common.text import gettext as _
from games.core.packs import Name, Part, check_keys, whole

Level: TypeAlias = Literal["bronze", "silver", "gold"]
LEVELS: tuple[Level, ...] = ("bronze", "silver", "gold")
TokenType: TypeAlias = Literal["attack", "defense"]
EffectType: TypeAlias = Literal["immediate", "shooting", "permanent", "end-game"]
Trigger: TypeAlias = Literal[
    "played",
    "shoots",
    "scores",
    "misses",
    "income",
    "icon-played",
    "develops",
    "you-attack",
    "you-score",
    "you-defend",
    "opponent-attacks",
    "you-win",
    "you-draw",
    "you-lose",
    "end",
]

_TYPES: dict[Trigger, EffectType] = {
    "played": "immediate",
    "shoots": "shooting",
    "scores": "shooting",
    "misses": "shooting",
    "end": "end-game",
}
# The keys that each kind of count or deed must have, and those that it may have.
_COUNT_KEYS = {
    "icons": ({"icon"}, set[str]()),
    "champions": (set[str](), {"deck", "effect_type"}),
    "tokens": (set[str](), {"token", "value"}),
    "sets": ({"icons"}, set[str]()),
}
_DEED_KEYS = {
    "add-token": ({"value"}, set[str]()),
    "improve": (set[str](), {"token", "amount"}),
    "discard-token": (set[str](), {"token"}),
    "discard-champion": (set[str](), set[str]()),
    "score": (set[str](), set[str]()),
}
_ONLY_WHEN = {
    "coins": ("income",),
    "discard-champion": ("played",),
    "dice": ("shoots",),
    "score": ("shoots",),
    "defense-per-token": ("you-defend",),
    "defense-per-attack": ("you-defend",),
    "attack": ("you-attack", "opponent-attacks"),
}


def effect_type(when: Trigger) -> EffectType:
    return _TYPES.get(when, "permanent")


def _is_a_token(value: int) -> int:
    if not 1 <= abs(value) <= 4:
        raise ValueError(_("A token is an Attack of 1 to 4, or a Defense of -1 to -4."))
    return value


TokenValue: TypeAlias = Annotated[StrictInt, AfterValidator(_is_a_token)]


class Count(Part):
    count: Literal[
        "icons",
        "different-icons",
        "champions",
        "effect-types",
        "tokens",
        "scout-level",
        "stadium-level",
        "sets",
    ]
    icon: Name | None = None
    icons: Annotated[tuple[Name, ...], Field(max_length=5)] = ()
    deck: Level | None = None
    effect_type: EffectType | None = None
    token: TokenType | None = None
    value: TokenValue | None = None

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        needed, optional = _COUNT_KEYS.get(self.count, (set(), set()))
        check_keys(self, self.count, set(Count.model_fields) - {"count"}, needed, optional)
        return self


class Condition(Count):
    at_least: Annotated[int, whole(0, 30)] = 0
    at_most: Annotated[int | None, whole(0, 30)] = None


class Repeat(Count):
    per: Annotated[int, whole(1, 30)] = 1
    most: Annotated[int | None, whole(1, 30)] = None


class Deed(Part):
    do: Literal[
        "fame",
        "coins",
        "sponsor",
        "add-token",
        "improve",
        "discard-token",
        "discard-champion",
        "dice",
        "score",
        "defense-per-token",
        "defense-per-attack",
        "attack",
    ]
    amount: Annotated[int, whole(-12, 12)] = 1
    token: TokenType | None = None  # either type, if it isn't given
    value: TokenValue | None = None

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        needed, optional = _DEED_KEYS.get(self.do, (set(), {"amount"}))
        check_keys(self, self.do, {"amount", "token", "value"}, needed, optional)
        if self.amount < 1 and self.do in ("improve", "dice"):
            raise ValueError(_("“%s” needs an amount of 1 or more.") % self.do)
        return self


class Effect(Part):
    when: Trigger
    icon: Name | None = None  # for icon-played
    only: Literal["scout", "stadium"] | None = None  # for develops
    provided: Condition | None = None
    for_each: Repeat | None = None
    deeds: Annotated[tuple[Deed, ...], Field(min_length=1, max_length=6)]

    @property
    def type(self) -> EffectType:
        return effect_type(self.when)

    @property
    def icons_named(self) -> set[str]:
        counts = [count for count in (self.provided, self.for_each) if count]
        named = [self.icon, *(icon for count in counts for icon in (count.icon, *count.icons))]
        return {icon for icon in named if icon}

    @model_validator(mode="after")
    def _fits_its_trigger(self) -> Self:
        needed = {"icon"} if self.when == "icon-played" else set()
        check_keys(self, self.when, {"icon", "only"}, needed, {"only"} if self.when == "develops" else set())
        for deed in self.deeds:
            fits = self.when in _ONLY_WHEN.get(deed.do, (self.when,))
            if not fits or (self.when == "end" and deed.do != "fame"):
                raise ValueError(
                    _("“%(do)s” can't be done when “%(when)s”.") % {"do": deed.do, "when": self.when}
                )
        return self


class Champion(Part):
    name: Name
    deck: Level
    icons: Annotated[tuple[Name, ...], Field(min_length=1, max_length=5)]
    effects: Annotated[tuple[Effect, ...], Field(min_length=1, max_length=4)]

    @property
    def discards_another(self) -> bool:
        return any(deed.do == "discard-champion" for effect in self.effects for deed in effect.deeds)


class Supporter(Part):
    name: Name
    effect: Effect

    @model_validator(mode="after")
    def _is_an_end_game_goal(self) -> Self:
        if self.effect.when != "end":
            raise ValueError(_("A Supporter's effect comes at the “end”."))
        return self
