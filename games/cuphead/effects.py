"""The vocabulary in which cards are written. docs/games/cuphead.md explains each word."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import AfterValidator, Field, StrictBool, StrictInt, model_validator

from common.text import gettext as _
from games.core.packs import Name, Part, check_keys, whole
from games.cuphead.grades import GRADES, TIMERS

BOSSES = 8
MOST_PARRIES = 3
MOST_ATTACKS = 4  # in a round

Span: TypeAlias = Literal["round", "phase", "battle"]
Trigger: TypeAlias = Literal[
    "shot",
    "ex-shot",
    "played",
    "activated",
    "battle-start",
    "phase-start",
    "round-start",
    "dodge",
    "hit",
    "parry-gained",
]
Verb: TypeAlias = Literal[
    "set-damage",
    "add-damage",
    "supply",
    "shoot",
    "heal",
    "gain-parry",
    "remove-time",
    "draw-wallop",
    "max-health",
    "prevent",
    "treat",
    "damage-boss",
    "heal-boss",
    "lose-parry",
    "discard-wallop",
    "add-time",
]

SHOTS: tuple[Trigger, ...] = ("shot", "ex-shot")
_CHOSEN: tuple[Trigger, ...] = ("played", "activated")
_STARTS: tuple[Trigger, ...] = ("battle-start", "phase-start", "round-start")
_ONLY_WHEN: dict[Verb, tuple[Trigger, ...]] = {
    "set-damage": SHOTS,
    "add-damage": SHOTS,
    "supply": _CHOSEN,
    "shoot": (*_CHOSEN, "dodge"),
    "max-health": ("battle-start",),
    "treat": (*_CHOSEN, *_STARTS),
}
_NEEDED_KEYS: dict[Verb, set[str]] = {"supply": {"face"}, "shoot": set(), "treat": {"face", "counts_as"}}
_LEAST_AMOUNT: dict[Verb, int] = {"set-damage": 0, "add-damage": -9, "max-health": -2}


def _a_timer(seconds: int) -> int:
    if seconds not in TIMERS:
        raise ValueError(_("The timer is 10, 15 or 20 seconds."))
    return seconds


def _a_grade(grade: str) -> str:
    if grade not in GRADES:
        raise ValueError(_("The grades are %s.") % ", ".join(GRADES))
    return grade


Seconds = Annotated[StrictInt, AfterValidator(_a_timer)]


class Requirement(Part):
    """What a save sheet must show. One Knockout has to meet all of the last four."""

    purchase: StrictBool = False
    bought: Name | None = None
    boss: Annotated[int | None, whole(1, BOSSES)] = None
    grade: Annotated[str, AfterValidator(_a_grade)] | None = None
    timer: Seconds | None = None
    flawless: StrictBool = False

    @property
    def needs_a_knockout(self) -> bool:
        return bool(self.boss or self.grade or self.timer or self.flawless)

    @property
    def needs_a_purchase(self) -> bool:
        return bool(self.purchase or self.bought)

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if not (self.needs_a_knockout or self.needs_a_purchase):
            raise ValueError(_("Say what is required."))
        return self


class Condition(Part):
    """What must be so in the battle, at that moment."""

    timer: Seconds | None = None
    icon: Name | None = None
    icons: Annotated[int | None, whole(1, 2)] = None
    position: Annotated[int | None, whole(1, MOST_ATTACKS)] = None
    shots: Annotated[int, whole(0, MOST_ATTACKS)] = 0  # the least that the player has landed this round

    @property
    def needs_a_card(self) -> bool:
        return bool(self.icon or self.icons or self.position)


class Deed(Part):
    do: Verb
    amount: Annotated[int, whole(-9, 9)] = 1
    face: Name | None = None
    counts_as: Name | None = None

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        optional = set() if self.do in _NEEDED_KEYS else {"amount"}
        check_keys(self, self.do, {"amount", "face", "counts_as"}, _NEEDED_KEYS.get(self.do, set()), optional)
        if self.amount < (least := _LEAST_AMOUNT.get(self.do, 1)):
            message = _("“%(kind)s” takes an amount of at least %(least)d.")
            raise ValueError(message % {"kind": self.do, "least": least})
        return self


class Effect(Part):
    when: Trigger
    cost: Annotated[int, whole(0, MOST_PARRIES)] = 0
    requires: Requirement | None = None
    provided: Condition | None = None
    once_per: Span | None = None
    deeds: Annotated[tuple[Deed, ...], Field(min_length=1, max_length=3)]

    def does(self, *verbs: Verb) -> bool:
        return any(deed.do in verbs for deed in self.deeds)

    @model_validator(mode="after")
    def _can_happen(self) -> Self:
        optional = {"played": set(), "activated": {"cost", "requires", "once_per"}}
        keys = optional.get(self.when, {"requires", "once_per"})
        check_keys(self, self.when, {"cost", "requires", "once_per"}, set(), keys)
        if self.when == "activated" and not (self.cost or self.once_per):
            raise ValueError(_("An activated effect needs the key cost or once_per."))
        if self.when in _STARTS and self.provided and (self.provided.needs_a_card or self.provided.shots):
            raise ValueError(_("At “%s” there is no Attack card or shot to ask about.") % self.when)
        for deed in self.deeds:
            if self.when not in (triggers := _ONLY_WHEN.get(deed.do, get_args(Trigger))):
                message = _("“%(kind)s” works only with: %(triggers)s.")
                raise ValueError(message % {"kind": deed.do, "triggers": ", ".join(triggers)})
        return self
