"""The dice, Bosses, Wallop cards and equipment, and what must hold for any box."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import (
    AfterValidator,
    Field,
    StrictBool,
    StrictStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import InitErrorDetails

from common.text import gettext as _
from games.core.packs import Name, Pack, Part, Path, check_names_differ, whole
from games.cuphead.effects import BOSSES, MOST_ATTACKS, SHOTS, Effect, Requirement, Verb

MOST_PLAYERS = 4
SHOOT = "shoot"
_MOST_EFFECTS = 4
_WALLOP_KINDS: tuple[Verb, ...] = ("supply", "shoot", "heal", "remove-time", "gain-parry")

Kind: TypeAlias = Literal["weapon", "charm", "super-art"]


def _not_from_a_hand(effect: Effect) -> Effect:
    if effect.when == "played":
        raise ValueError(_("Only a Wallop card is played."))
    return effect


def _plain_text(text: str) -> str:
    if not (text := " ".join(text.split())).isprintable():
        raise ValueError(_("Use printable characters."))
    return text


_Effects = Annotated[
    tuple[Annotated[Effect, AfterValidator(_not_from_a_hand)], ...], Field(max_length=_MOST_EFFECTS)
]


class Face(Part):
    name: Name
    symbol: Annotated[StrictStr, Field(min_length=1, max_length=2), AfterValidator(_plain_text)]


class Attack(Part):
    icons: tuple[Name, ...]
    wallop: StrictBool = False
    parry: StrictBool = False  # dodging it gives a Parry token
    copies: Annotated[int, whole(1, 20)] = 1

    @model_validator(mode="after")
    def _fits_its_spaces(self) -> Self:
        if len(self.icons) not in (1, 2):
            raise ValueError(_("An Attack card has 1 or 2 icons."))
        if self.wallop and len(self.icons) > 1:
            raise ValueError(_("A Wallop attack has one icon, which leaves room for a shot."))
        return self


class Phase(Part):
    name: Name
    health: tuple[Annotated[int, whole(1, 99)], ...]  # for 1 to 4 players
    attacks: Annotated[tuple[Attack, ...], Field(max_length=30)]

    @field_validator("health")
    @classmethod
    def _rises(cls, health: tuple[int, ...]) -> tuple[int, ...]:
        if len(health) != MOST_PLAYERS or any(more <= fewer for fewer, more in pairwise(health)):
            raise ValueError(_("Give four rising values, for 1 to 4 players."))
        return health

    @field_validator("attacks")
    @classmethod
    def _can_be_fought(cls, attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        if sum(attack.copies for attack in attacks) < MOST_ATTACKS:
            raise ValueError(_("A phase has at least 4 Attack cards."))
        if all(len(attack.icons) > 1 for attack in attacks):
            raise ValueError(_("Some card must have one icon, or nobody could shoot."))
        return attacks


class Item(Part):
    name: Name
    kind: Kind
    price: Annotated[int, whole(0, 40)] = 0
    requires: Requirement | None = None
    effects: Annotated[_Effects, Field(min_length=1, max_length=_MOST_EFFECTS)]

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind == "weapon" and not {effect.when for effect in self.effects} >= set(SHOTS):
            raise ValueError(_("A weapon has an effect for “shot” and one for “ex-shot”."))
        return self


def _sold(item: Item) -> Item:
    if item.kind == "super-art":
        raise ValueError(_("A shop sells weapons and Charms. List this under super_arts."))
    return item


def _in_an_envelope(item: Item) -> Item:
    if item.kind != "super-art" or item.price:
        raise ValueError(_("This must be of the kind “super-art”, with no price."))
    if not item.requires or item.requires.needs_a_purchase:
        raise ValueError(_("A Super Art requires something that battle records show, and no purchase."))
    return item


class Boss(Part):
    name: Name
    note: Annotated[StrictStr, Field(max_length=500), AfterValidator(_plain_text)] = ""
    effects: _Effects = ()  # each player has these, as if they were equipment
    coins: Annotated[int, whole(0, 40)]
    phases: Annotated[tuple[Phase, ...], Field(min_length=1, max_length=6)]
    shop: Annotated[tuple[Annotated[Item, AfterValidator(_sold)], ...], Field(max_length=6)] = ()


class Wallop(Part):
    name: Name
    copies: Annotated[int, whole(1, 20)] = 1
    effect: Effect

    @field_validator("effect")
    @classmethod
    def _is_played(cls, effect: Effect) -> Effect:
        if effect.when != "played":
            raise ValueError(_("A Wallop card is “played”."))
        return effect


class CupheadPack(Pack):
    game: Literal["cuphead"]
    free_items_are_purchases: StrictBool = True
    characters: Annotated[tuple[Name, ...], Field(min_length=MOST_PLAYERS, max_length=MOST_PLAYERS)]
    faces: Annotated[tuple[Face, ...], Field(min_length=6, max_length=6)]
    starting_weapon: Item
    wallops: Annotated[tuple[Wallop, ...], Field(max_length=30)]
    super_arts: Annotated[
        tuple[Annotated[Item, AfterValidator(_in_an_envelope)], ...], Field(min_length=4, max_length=4)
    ]
    bosses: Annotated[tuple[Boss, ...], Field(min_length=BOSSES, max_length=BOSSES)]

    @cached_property
    def items(self) -> dict[str, Item]:
        """All that a player can obtain, by name."""
        shops = [item for boss in self.bosses for item in boss.shop]
        return {item.name: item for item in (*shops, *self.super_arts)}

    @field_validator("characters")
    @classmethod
    def _differ(cls, characters: tuple[str, ...]) -> tuple[str, ...]:
        check_names_differ(characters)
        return characters

    @field_validator("faces")
    @classmethod
    def _shoot_once(cls, faces: tuple[Face, ...]) -> tuple[Face, ...]:
        check_names_differ(face.name for face in faces)
        if all(face.name != SHOOT for face in faces):
            raise ValueError(_("One face must be called “shoot”."))
        return faces

    @field_validator("starting_weapon")
    @classmethod
    def _is_everyones(cls, item: Item) -> Item:
        if item.kind != "weapon" or item.price or item.requires:
            raise ValueError(_("This must be a weapon, with no price and no requirement."))
        return item

    @field_validator("wallops")
    @classmethod
    def _have_every_kind(cls, wallops: tuple[Wallop, ...]) -> tuple[Wallop, ...]:
        check_names_differ(wallop.name for wallop in wallops)
        for verb in _WALLOP_KINDS:
            if not any(wallop.effect.does(verb) for wallop in wallops):
                raise ValueError(_("Some Wallop card must do “%s”.") % verb)
        return wallops

    @model_validator(mode="after")
    def _names_only_its_own(self) -> Self:
        # A ValidationError, since a ValueError from here couldn't say where the fault lies.
        parts = list(_parts(self, ()))
        faults = [
            InitErrorDetails(type="value_error", loc=path, input=None, ctx={"error": ValueError(reason)})
            for path, reason in (*self._names_used_twice(parts), *self._unknown_names(parts))
        ]
        if faults:
            raise ValidationError.from_exception_data(type(self).__name__, faults)
        return self

    def _names_used_twice(self, parts: Iterable[tuple[Path, Part]]) -> Iterator[tuple[Path, str]]:
        """Kits name their items, and a move names the card or Boss whose effect it uses."""
        names: list[str] = []
        for path, part in parts:
            if isinstance(part, Item | Wallop | Boss):
                try:
                    check_names_differ([*names, part.name])
                    names.append(part.name)
                except ValueError as twice:
                    yield (*path, "name"), str(twice)

    def _unknown_names(self, parts: Iterable[tuple[Path, Part]]) -> Iterator[tuple[Path, str]]:
        faces = {None, *(face.name for face in self.faces)}
        sold = {None, *(name for name, item in self.items.items() if item.kind != "super-art")}
        for path, part in parts:
            named: list[tuple[str, str | None]]
            named = [("icons", icon) for icon in part.icons] if isinstance(part, Attack) else []
            named += [(key, vars(part).get(key)) for key in ("icon", "face", "counts_as")]
            for key, name in named:
                if name not in faces:
                    yield (*path, key), _("The dice have no face called “%s”.") % name
            if isinstance(part, Requirement) and part.bought not in sold:
                yield (*path, "bought"), _("No shop sells “%s”.") % part.bought


def _parts(value: object, path: Path) -> Iterator[tuple[Path, Part]]:
    members: Iterable[tuple[str | int, object]] = ()
    if isinstance(value, tuple):
        members = enumerate(value)
    elif isinstance(value, Part):
        yield path, value
        members = vars(value).items()
    for key, member in members:
        if member and not isinstance(member, (str, int)):  # as most are, and they hold no parts
            yield from _parts(member, (*path, key))
