"""The vocabulary in which cards are written. docs/games/challengers.md explains each word."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, StrictBool, model_validator

from common.text import gettext as _
from games.core.packs import Name, Part, check_keys, whole

Level: TypeAlias = Literal["A", "B", "C"]
LEVELS: tuple[Level, ...] = ("A", "B", "C")
Whose: TypeAlias = Literal["own", "opponent"]
During: TypeAlias = Literal["always", "attack", "possession"]
Source: TypeAlias = Literal[
    "this", "deck-top", "deck-bottom", "deck", "bench", "seat", "exhaust", "attack", "pile"
]
Destination: TypeAlias = Literal["deck-top", "deck-bottom", "bench", "exhaust", "removed"]
Trigger: TypeAlias = Literal[
    "revealed",
    "attacking",
    "on-the-bench",
    "holding",
    "flag-won",
    "attacked",
    "no-flag",
    "flag-lost",
    "picked",
    "benched",
    "exhausted",
    "always",
    "activated",
]

CONTINUOUS: tuple[Trigger, ...] = ("attacking", "on-the-bench", "holding", "always")
IN_THE_DRAFT: tuple[Trigger, ...] = ("picked", "activated")
_ON_THE_WAY: tuple[Trigger, ...] = ("benched", "exhausted")

_NONE = set[str]()
# The keys that each kind of count or deed must have, and those that it may have.
_COUNT_KEYS = {
    "cards": ({"zone"}, {"whose", "cards"}),
    **dict.fromkeys(
        ("empty-seats", "different-sets", "different-powers", "fans", "trophies"), (_NONE, {"whose"})
    ),
}
_DEED_KEYS = {
    "power": (_NONE, {"amount", "gives", "cards", "during"}),
    "base": (_NONE, {"amount"}),
    "fans": (_NONE, {"amount"}),
    "extra-pick": (_NONE, {"amount"}),
    "draw-and-pick": ({"level"}, {"amount"}),
    "move": ({"source", "to"}, {"amount", "whose", "cards", "level", "up_to", "every", "unseen"}),
    "look": ({"source", "options"}, {"amount", "whose"}),
    "divert": ({"to"}, _NONE),
}


class Filter(Part):
    set: Name | None = None
    level: Level | Literal["starter"] | None = None
    name: Name | None = None
    power: Annotated[int | None, whole(0, 20)] = None  # these three are of base power
    at_least: Annotated[int | None, whole(0, 20)] = None
    at_most: Annotated[int | None, whole(0, 20)] = None
    lowest: StrictBool = False


class Count(Part):
    count: Literal[
        "cards",
        "empty-seats",
        "different-sets",
        "different-powers",
        "fans",
        "trophies",
        "round",
        "lost-last-match",
    ]
    zone: Literal["deck", "bench", "exhaust", "attack"] | None = None
    whose: Whose = "own"
    cards: Filter | None = None

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        check_keys(self, self.count, {"zone", "whose", "cards"}, *_COUNT_KEYS.get(self.count, (_NONE, _NONE)))
        return self


class Condition(Count):
    at_least: Annotated[int, whole(0, 99)] = 0
    at_most: Annotated[int | None, whole(0, 99)] = None


class Repeat(Count):
    per: Annotated[int, whole(1, 30)] = 1
    most: Annotated[int | None, whole(1, 30)] = None


class Deed(Part):
    do: Literal[
        "power",
        "double",
        "base",
        "two-seats",
        "fans",
        "move",
        "look",
        "divert",
        "lose",
        "extra-pick",
        "draw-and-pick",
    ]
    amount: Annotated[int, whole(-12, 12)] = 1
    gives: Literal["this", "next", "matching"] = "this"
    during: During = "always"
    cards: Filter | None = None
    whose: Whose = "own"
    source: Source | None = None
    to: Destination | None = None
    options: Annotated[tuple[Literal["deck-top", "deck-bottom", "exhaust"], ...], Field(max_length=3)] = ()
    level: Level | None = None
    up_to: StrictBool = False
    every: StrictBool = False
    unseen: StrictBool = False

    @property
    def needs_a_choice(self) -> bool:
        chosen = self.source in ("deck", "bench", "seat", "exhaust", "attack") and not (
            self.every or self.unseen
        )
        return self.do in ("look", "draw-and-pick") or self.up_to or chosen

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        check_keys(self, self.do, set(Deed.model_fields) - {"do"}, *_DEED_KEYS.get(self.do, (_NONE, _NONE)))
        if self.amount < 1 and self.do != "power":
            raise ValueError(_("“%s” needs an amount of 1 or more.") % self.do)
        if self.do == "move" and (self.source == "pile") != bool(self.level):
            raise ValueError(_("A move from a pile names its level, and no other move does."))
        if self.source == "pile" and (self.every or self.cards):
            raise ValueError(_("Cards come from the top of a pile, so many at a time."))
        if self.source == "this" and self.whose != "own":
            raise ValueError(_("A card that moves itself stays its owner's."))
        if self.do == "look" and self.source not in ("deck-top", "deck-bottom"):
            raise ValueError(_("A look is at the deck-top or the deck-bottom."))
        return self


class Effect(Part):
    when: Trigger
    optional: StrictBool = False
    cost: Deed | None = None  # a move, which the owner may choose to pay
    provided: Condition | None = None
    for_each: Repeat | None = None
    deeds: Annotated[tuple[Deed, ...], Field(min_length=1, max_length=4)]

    @property
    def is_offered(self) -> bool:
        return self.optional or self.cost is not None

    @property
    def steps(self) -> tuple[Deed, ...]:
        return (self.cost, *self.deeds) if self.cost else self.deeds

    @model_validator(mode="after")
    def _fits_its_trigger(self) -> Self:
        if self.cost and (self.cost.do != "move" or self.cost.up_to or self.cost.every):
            raise ValueError(_("A cost is the move of an exact number of cards."))
        if self.is_offered and self.when in (*CONTINUOUS, *_ON_THE_WAY):
            raise ValueError(_("An effect that comes when “%s” can't be optional.") % self.when)
        if self.when in IN_THE_DRAFT and any(c and c.whose != "own" for c in (self.provided, self.for_each)):
            raise ValueError(_("Nothing of the opponent's can be counted in a Deck Phase."))
        for deed in self.steps:
            if not _fits(deed, self.when):
                raise ValueError(
                    _("This “%(do)s” can't be done when “%(when)s”.") % {"do": deed.do, "when": self.when}
                )
        return self


def _fits(deed: Deed, when: Trigger) -> bool:
    if when in IN_THE_DRAFT:
        removal = (deed.do, deed.source, deed.to, deed.whose) == ("move", "deck", "removed", "own")
        return (removal and not deed.unseen) or deed.do in ("fans", "extra-pick", "draw-and-pick")
    if when in CONTINUOUS:
        if deed.do == "power":
            return deed.gives == "matching" or (deed.gives == "this" and when != "on-the-bench")
        return when == "always" and deed.do in ("double", "base", "two-seats")
    if deed.do == "divert":
        return when in _ON_THE_WAY
    return deed.do in ("power", "fans", "move", "look", "lose")
