"""The cards, plans and trophies, and what must hold for any box."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StrictBool, field_validator, model_validator

from common.text import gettext as _
from games.challengers.effects import Effect, Level
from games.core.circuit import CircuitPack
from games.core.packs import Name, Part, check_names_differ, whole

ROUNDS = 7
SETS_IN_PLAY = 5
STARTER, ROBOT = "starter", "robot"
_MOST_POWER = {"A": 4, "B": 7, "C": 11}

_Effects = Annotated[tuple[Effect, ...], Field(max_length=4)]


class Printed(Part):
    name: Name
    power: Annotated[int, whole(0, 20)]
    effects: _Effects = ()

    @field_validator("effects")
    @classmethod
    def _are_a_cards(cls, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        if any(effect.when == "activated" for effect in effects):
            raise ValueError(_("Only a Trainer is activated."))
        return effects


class StarterCard(Printed):
    copies: Annotated[int, whole(1, 6)] = 1


class SetCard(Printed):
    level: Level
    copies: Annotated[int, whole(1, 12)] = 4

    @model_validator(mode="after")
    def _keeps_to_its_level(self) -> Self:
        if self.power > _MOST_POWER[self.level]:
            message = _("A card of level %(level)s has a power of at most %(most)d.")
            raise ValueError(message % {"level": self.level, "most": _MOST_POWER[self.level]})
        return self


class CardSet(Part):
    name: Name
    basic: StrictBool = False  # one such set of 20 is in every game
    every_icon: StrictBool = False
    cards: Annotated[tuple[SetCard, ...], Field(max_length=40)]

    @model_validator(mode="after")
    def _has_its_size(self) -> Self:
        count, needed = sum(card.copies for card in self.cards), 20 if self.basic else 40
        if count != needed:
            message = _("%(name)s has %(count)d cards, and needs %(needed)d.")
            raise ValueError(message % {"name": self.name, "count": count, "needed": needed})
        return self


class RobotCard(Printed):
    @model_validator(mode="after")
    def _needs_no_choice(self) -> Self:
        if any(e.is_offered or any(deed.needs_a_choice for deed in e.deeds) for e in self.effects):
            raise ValueError(_("A Robot card can't have an effect that needs a choice."))
        return self


class Robot(Part):
    starters: Annotated[tuple[RobotCard, ...], Field(min_length=4, max_length=4)]  # in the order replaced
    cyborg: RobotCard
    replacements: Annotated[tuple[RobotCard, ...], Field(min_length=5, max_length=30)]
    solo: Annotated[tuple[RobotCard, ...], Field(min_length=3, max_length=3)]

    @model_validator(mode="after")
    def _starts_with_five_names(self) -> Self:
        check_names_differ(card.name for card in (*self.starters, self.cyborg))
        return self


class Trainer(Part):
    name: Name
    effect: Effect

    @model_validator(mode="after")
    def _lasts_or_is_used_once(self) -> Self:
        lasting = self.effect.when == "always" and all(deed.gives == "matching" for deed in self.effect.deeds)
        if not (lasting or self.effect.when == "activated"):
            raise ValueError(_("A Trainer is “activated”, or “always” gives power to matching cards."))
        return self


class DraftOption(Part):
    level: Level
    picks: Annotated[int, whole(1, 5)]
    fans: Annotated[int, whole(0, 20)]


class Card(NamedTuple):
    """As it is played. `level` is A, B or C for a card that goes back to a pile."""

    name: str
    power: int
    effects: tuple[Effect, ...] = ()
    level: str = ""
    set: str = ""
    every_icon: bool = False


class ChallengersPack(CircuitPack):
    rounds, most_players, printed_for, meetings_are_even = ROUNDS, 16, (4, 6, 8), False

    game: Literal["challengers"]
    draft: Annotated[
        tuple[Annotated[tuple[DraftOption, ...], Field(min_length=1, max_length=2)], ...],
        Field(min_length=ROUNDS, max_length=ROUNDS),
    ]
    trophies: Annotated[
        tuple[Annotated[tuple[Annotated[int, whole(1, 99)], ...], Field(min_length=4, max_length=4)], ...],
        Field(min_length=ROUNDS, max_length=ROUNDS),
    ]
    starter_set: Name  # the icon on the starter cards
    starters: Annotated[tuple[StarterCard, ...], Field(max_length=6)]
    sets: Annotated[tuple[CardSet, ...], Field(max_length=14)]
    robot: Robot
    trainers: Annotated[tuple[Trainer, ...], Field(min_length=16, max_length=16)]

    @cached_property
    def cards(self) -> list[Card]:
        """One of each: the starters, the sets' and the Robot's. A card's number is its place here."""
        robots = (*self.robot.starters, self.robot.cyborg, *self.robot.replacements, *self.robot.solo)
        return [
            *(Card(c.name, c.power, c.effects, STARTER, self.starter_set) for c in self.starters),
            *(
                Card(c.name, c.power, c.effects, c.level, s.name, s.every_icon)
                for s in self.sets
                for c in s.cards
            ),
            *(Card(c.name, c.power, c.effects, ROBOT) for c in robots),
        ]

    def starter_deck(self) -> list[int]:
        return [number for number, card in enumerate(self.starters) for _copy in range(card.copies)]

    def pile(self, level: Level, sets: Sequence[str]) -> list[int]:
        printed = [(card_set.name, card) for card_set in self.sets for card in card_set.cards]
        return [
            number
            for number, (name, card) in enumerate(printed, len(self.starters))
            for _copy in range(card.copies if name in sets and card.level == level else 0)
        ]

    @field_validator("trophies")
    @classmethod
    def _rise(cls, rounds: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
        if any(sum(later) <= sum(earlier) for earlier, later in pairwise(rounds)):
            raise ValueError(_("Each round's trophies must be worth more on average than the last's."))
        return rounds

    @field_validator("starters")
    @classmethod
    def _are_six_in_four_names(cls, cards: tuple[StarterCard, ...]) -> tuple[StarterCard, ...]:
        if (sum(card.copies for card in cards), len({card.name for card in cards})) != (6, 4):
            raise ValueError(_("A starter deck has 6 cards with 4 names."))
        return cards

    @field_validator("sets")
    @classmethod
    def _are_enough(cls, sets: tuple[CardSet, ...]) -> tuple[CardSet, ...]:
        check_names_differ(card_set.name for card_set in sets)
        basic = sum(card_set.basic for card_set in sets)
        if not basic or len(sets) - basic <= SETS_IN_PLAY:
            raise ValueError(_("A pack has a basic set, and at least six others."))
        return sets

    @model_validator(mode="after")
    def _names_only_its_own_sets(self) -> Self:
        check_names_differ(trainer.name for trainer in self.trainers)
        known = {None, self.starter_set, *(card_set.name for card_set in self.sets)}
        for name, effects in (
            *((c.name, c.effects) for c in self.cards),
            *((t.name, (t.effect,)) for t in self.trainers),
        ):
            for named in _sets_named(effects):
                if named not in known:
                    raise ValueError(
                        _("%(name)s: there is no set called “%(set)s”.") % {"name": name, "set": named}
                    )
        return self


def _sets_named(effects: Iterable[Effect]) -> list[str | None]:
    parts = (part for effect in effects for part in (effect.provided, effect.for_each, *effect.steps))
    return [part.cards.set for part in parts if part and part.cards]
