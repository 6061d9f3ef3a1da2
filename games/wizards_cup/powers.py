"""The vocabulary in which Wizards are written. docs/games/wizards-cup.md explains each word."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, StrictBool, model_validator

from common.text import gettext as _
from games.core.packs import Name, Part, check_keys, whole
from games.wizards_cup.elements import Element

PowerType: TypeAlias = Literal["immediate", "permanent", "dormant"]
Trigger: TypeAlias = Literal["entering", "duel", "elements", "values", "winning", "losing", "always"]
Whose: TypeAlias = Literal["own", "opponent"]
Place: TypeAlias = Literal["deck-top", "deck-bottom", "zone", "discard", "waiting"]
Fact: TypeAlias = Literal[
    "element",
    "power-type",
    "value",
    "printed-value",
    "deck-size",
    "discard-size",
    "discard-element",
    "discard-value",
    "waiting",
]

ResultDeed: TypeAlias = Literal["win", "lose", "both-lose"]
ValueDeed: TypeAlias = Literal["add", "set", "lower-wins", "win-ties"]
ElementDeed: TypeAlias = Literal["become", "skip-elements", "reverse-elements"]
CardDeed: TypeAlias = Literal["call-waiting", "discard-waiting", "discard", "move"]
ProtectionDeed: TypeAlias = Literal["guard", "cancel", "ignore"]
DeedKind: TypeAlias = Literal[ResultDeed, ValueDeed, ElementDeed, CardDeed, ProtectionDeed]

RESULT_DEEDS, VALUE_DEEDS = get_args(ResultDeed), get_args(ValueDeed)
ELEMENT_DEEDS, CARD_DEEDS = get_args(ElementDeed), get_args(CardDeed)

_NONE = set[str]()
# The keys that each kind of fact or deed must have, and those that it may have.
_FACT_KEYS = {
    "element": ({"elements"}, _NONE),
    "discard-element": ({"elements"}, _NONE),
    "power-type": ({"type"}, _NONE),
    "waiting": (_NONE, {"present"}),
}
_NUMBER_KEYS = (_NONE, {"at_least", "at_most", "parity"})
_DEED_KEYS = {
    "add": ({"amount"}, {"whose"}),
    "set": ({"amount"}, {"whose"}),
    "become": ({"element"}, {"whose"}),
    "call-waiting": (_NONE, {"whose", "replaced"}),
    "discard-waiting": (_NONE, {"whose"}),
    "discard": (_NONE, {"whose", "amount"}),
    "move": ({"source", "to"}, {"whose", "replaced"}),
    "cancel": ({"type"}, {"whose"}),
    "ignore": ({"type"}, _NONE),
}
_ROUTES: dict[str, tuple[Place, Place]] = {
    "call-waiting": ("waiting", "zone"),
    "discard-waiting": ("waiting", "discard"),
    "discard": ("deck-top", "discard"),
}
_MOST_DISCARDED = 5


class Condition(Part):
    fact: Fact
    whose: Whose = "own"
    elements: Annotated[tuple[Element, ...], Field(max_length=5)] = ()
    type: PowerType | None = None
    at_least: Annotated[int | None, whole(-99, 99)] = None
    at_most: Annotated[int | None, whole(-99, 99)] = None
    parity: Literal["odd", "even"] | None = None
    present: StrictBool = True

    def admits(self, number: int) -> bool:
        return (
            (self.at_least is None or number >= self.at_least)
            and (self.at_most is None or number <= self.at_most)
            and self.parity in (None, "odd" if number % 2 else "even")
        )

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        keys = set(Condition.model_fields) - {"fact", "whose"}
        check_keys(self, self.fact, keys, *_FACT_KEYS.get(self.fact, _NUMBER_KEYS))
        if self.fact not in _FACT_KEYS and (self.at_least, self.at_most, self.parity) == (None, None, None):
            raise ValueError(_("“%s” needs at_least, at_most or parity.") % self.fact)
        if self.at_least is not None and not (self.admits(self.at_least) or self.admits(self.at_least + 1)):
            raise ValueError(_("No number meets this condition."))
        return self


class Deed(Part):
    do: DeedKind
    whose: Whose = "own"
    amount: Annotated[int | None, whole(-99, 99)] = None
    element: Element | None = None
    type: PowerType | None = None
    source: Place | None = None
    to: Place | None = None
    replaced: Literal["deck-top", "deck-bottom", "discard", "waiting"] = "discard"

    @property
    def route(self) -> tuple[Place, Place] | None:
        """From where to where it moves a card, if it does."""
        return (self.source, self.to) if self.source and self.to else _ROUTES.get(self.do)

    def target(self, owner: int) -> int:
        return owner if self.whose == "own" else 1 - owner

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        check_keys(self, self.do, set(Deed.model_fields) - {"do"}, *_DEED_KEYS.get(self.do, (_NONE, _NONE)))
        if self.do == "discard" and self.amount is not None and not 1 <= self.amount <= _MOST_DISCARDED:
            raise ValueError(_("A discard is of 1 to %d cards.") % _MOST_DISCARDED)
        if self.do == "move" and self.source == self.to:
            raise ValueError(_("A move goes from one place to another."))
        if self.do == "move" and self.replaced != "discard" and self.to not in ("zone", "waiting"):
            raise ValueError(_("A card is replaced only in the zone or the Waiting place."))
        if self.replaced == self.to == "waiting":
            raise ValueError(_("The Waiting place holds one card."))
        return self


class Power(Part):
    type: PowerType
    when: Trigger = "entering"
    provided: Condition | None = None
    deeds: Annotated[tuple[Deed, ...], Field(min_length=1, max_length=4)]
    once: StrictBool = False  # in a round
    optional: StrictBool = False
    default: StrictBool | None = None  # whether an optional power is used when nobody is there to ask

    def does(self, kinds: tuple[str, ...]) -> bool:
        return any(deed.do in kinds for deed in self.deeds)

    @model_validator(mode="after")
    def _fits_its_trigger(self) -> Self:
        if (self.type == "immediate") != (self.when == "entering"):
            raise ValueError(
                _("An Immediate power acts when “entering”, and the others need another `when`.")
            )
        if self.when == "always" and (self.optional or self.once):
            raise ValueError(_("A power that “always” applies can't be optional or once a round."))
        if self.when == "always" and self.provided and self.provided.fact == "value":
            raise ValueError(_("A power that “always” applies could depend on itself. Use “printed-value”."))
        for deed in self.deeds:
            if not _is_in_time(deed, self.when):
                message = _("“%(do)s” can't be done when “%(when)s”.")
                raise ValueError(message % {"do": deed.do, "when": self.when})
        return self

    @model_validator(mode="after")
    def _can_be_played_unattended(self) -> Self:
        if self.optional != (self.default is not None):
            raise ValueError(_("An optional power has a `default`, for unattended play, and no other does."))
        return self

    @model_validator(mode="after")
    def _lets_the_round_end(self) -> Self:
        """Each duel adds to a discard pile, and only so many cards can ever come back from one."""
        for deed in self.deeds:
            source, to = deed.route or (None, None)
            if source == "discard" and not self.once:
                raise ValueError(_("Taking cards back from a discard pile could loop. Add `once = true`."))
            winner_leaves = (self.when, deed.whose, source) == ("winning", "own", "zone")
            if "zone" in (source, to) and self.when not in ("entering", "duel") and not winner_leaves:
                raise ValueError(
                    _("Every duel ends with a discard, so after the power step only a winner can be moved.")
                )
        return self


def _is_in_time(deed: Deed, when: Trigger) -> bool:
    if when == "always":
        return deed.do not in RESULT_DEEDS + CARD_DEEDS
    if when in ("winning", "losing"):
        return deed.do in CARD_DEEDS
    return when != "values" or deed.do not in ELEMENT_DEEDS


class Wizard(Part):
    name: Name
    value: Annotated[int, whole(0, 99)]
    element: Element
    power: Power
