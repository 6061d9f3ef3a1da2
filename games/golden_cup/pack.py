"""The cards and the numbers printed on the boards, and what must hold for any box."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, ValidationInfo, field_validator, model_validator

from common.text import gettext as _
from games.core.circuit import CircuitPack
from games.core.packs import Name, Part, check_names_differ, whole
from games.golden_cup.effect_kinds import kinds_missing
from games.golden_cup.effects import LEVELS, Champion, Effect, Supporter, TokenValue

ROUNDS = 6
SLOTS = 4
DIE_FACES = 6
ATTACK_TOKENS, DEFENSE_TOKENS = 14, 13
_DECK_SIZES = dict(zip(LEVELS, (36, 34, 32), strict=True))

_Four = Field(min_length=4, max_length=4)


def _rising(numbers: Sequence[int]) -> Sequence[int]:
    if any(later <= earlier for earlier, later in pairwise(numbers)):
        raise ValueError(_("Each must be more than the one before."))
    return numbers


class Tokens(Part):
    """How many each player has of the strengths 1 to 4."""

    attack: Annotated[tuple[Annotated[int, whole(1, 11)], ...], _Four]
    defense: Annotated[tuple[Annotated[int, whole(1, 10)], ...], _Four]

    def owned(self, value: int) -> int:
        return (self.attack if value > 0 else self.defense)[abs(value) - 1]

    @model_validator(mode="after")
    def _add_up(self) -> Self:
        if (sum(self.attack), sum(self.defense)) != (ATTACK_TOKENS, DEFENSE_TOKENS):
            message = _("A player has 14 Attack and 13 Defense tokens, not %(attack)d and %(defense)d.")
            raise ValueError(message % {"attack": sum(self.attack), "defense": sum(self.defense)})
        return self


class GoldenCupPack(CircuitPack):
    rounds, most_players, printed_for, meetings_are_even = ROUNDS, 6, (4, 6), True

    game: Literal["golden-cup"]
    box_numbers: StrictBool = False  # its owner has checked the Field lengths and faces against their box
    field_lengths: Annotated[
        tuple[Annotated[int, whole(6, 60)], ...],
        Field(min_length=ROUNDS, max_length=ROUNDS),
        AfterValidator(_rising),
    ]
    slot_faces: Annotated[tuple[tuple[Annotated[int, whole(1, DIE_FACES)], ...], ...], _Four]
    stadium_income: Annotated[
        tuple[Annotated[int, whole(0, 30)], ...], Field(min_length=3, max_length=3), AfterValidator(_rising)
    ]
    finance_fame: Annotated[tuple[Annotated[int, whole(0, 30)], ...], Field(min_length=8, max_length=31)]
    tokens: Tokens
    automa_tokens: Annotated[
        tuple[TokenValue, ...], Field(min_length=9, max_length=9)
    ]  # besides its −1 and 4
    icons: Annotated[tuple[Name, ...], Field(min_length=5, max_length=5)]
    champions: Annotated[tuple[Champion, ...], Field(max_length=200)]
    supporters: Annotated[tuple[Supporter, ...], Field(min_length=12, max_length=50)]

    @property
    def most_coins(self) -> int:
        return len(self.finance_fame) - 1

    @field_validator("slot_faces")
    @classmethod
    def _score_and_miss(cls, slots: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], ...]:
        slots = tuple(tuple(sorted(set(faces))) for faces in slots)
        if not all(0 < len(faces) < DIE_FACES for faces in slots):
            raise ValueError(_("Every slot must be able to score, and to miss."))
        if any(len(higher) < len(lower) for lower, higher in pairwise(slots)):
            raise ValueError(_("A higher slot can't score on fewer faces than a lower one."))
        if 3 not in slots[-1]:
            raise ValueError(_("In the rulebook a 3 scores in slot 4+."))
        return slots

    @field_validator("finance_fame")
    @classmethod
    def _never_falls(cls, fame: tuple[int, ...]) -> tuple[int, ...]:
        if list(fame) != sorted(fame):
            raise ValueError(_("More coins can't be worth less Fame."))
        return fame

    @field_validator("icons")
    @classmethod
    def _differ(cls, icons: tuple[str, ...]) -> tuple[str, ...]:
        check_names_differ(icons)
        return icons

    @field_validator("champions")
    @classmethod
    def _fill_three_decks(cls, champions: tuple[Champion, ...], info: ValidationInfo) -> tuple[Champion, ...]:
        check_names_differ(card.name for card in champions)
        for deck, needed in _DECK_SIZES.items():
            if (count := sum(card.deck == deck for card in champions)) != needed:
                message = _("The %(deck)s deck has %(count)d cards, and needs %(needed)d.")
                raise ValueError(message % {"deck": deck, "count": count, "needed": needed})
        for card in champions:
            _check_icons(card.name, card.icons, card.effects, info)
        printed = Counter(icon for card in champions for icon in card.icons)
        if (icons := info.data.get("icons")) and max(printed.values()) > 2 * min(printed[i] for i in icons):
            raise ValueError(_("No icon may be more than twice as common as another."))
        if missing := kinds_missing(effect for card in champions for effect in card.effects):
            raise ValueError(_("No card has these effects from the rulebook: %s.") % "; ".join(missing))
        return champions

    @field_validator("supporters")
    @classmethod
    def _name_known_icons(cls, cards: tuple[Supporter, ...], info: ValidationInfo) -> tuple[Supporter, ...]:
        check_names_differ(card.name for card in cards)
        for card in cards:
            _check_icons(card.name, (), [card.effect], info)
        return cards


def _check_icons(name: str, printed: Sequence[str], effects: Sequence[Effect], info: ValidationInfo) -> None:
    used = set(printed).union(*(effect.icons_named for effect in effects))
    if unknown := used - set(info.data.get("icons", used)):
        raise ValueError(
            _("%(name)s: “%(icon)s” is not one of the icons.") % {"name": name, "icon": min(unknown)}
        )
