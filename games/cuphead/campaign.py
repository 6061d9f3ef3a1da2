"""Save sheets, worked out from the battles fought and what each player chose.

Nothing else is stored, so correcting a battle corrects the coins, the shop and the unlocked Bosses too.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field, StrictBool, StrictStr, field_validator

from common.text import gettext as _
from games.core.packs import Part, whole
from games.cuphead import grades
from games.cuphead.effects import BOSSES, Requirement, Seconds
from games.cuphead.pack import MOST_PLAYERS, CupheadPack, Item
from games.cuphead.wording import kind_name, requirement_text

STARTING_HEALTH = 3
_REPEAT_COINS = 1

_Count = Annotated[int, Field(strict=True, ge=0)]


class Battle(Part):
    """The counts are the whole party's, as the battle ended."""

    boss: Annotated[int, whole(1, BOSSES)]
    won: StrictBool
    health: _Count = 0
    parries: _Count = 0
    wallops: _Count = 0
    time_tokens: _Count = 0
    timer: Seconds = 20
    players: Annotated[tuple[_Count, ...], Field(min_length=1, max_length=MOST_PLAYERS)]  # who fought, from 0
    coins: _Count | None = None  # what the table's own Knockout card paid

    @field_validator("players")
    @classmethod
    def _differ(cls, players: tuple[int, ...]) -> tuple[int, ...]:
        if len(set(players)) < len(players):
            raise ValueError(_("List each player once."))
        return players

    @property
    def score(self) -> int | None:
        if not self.won:
            return None
        return grades.score(self.health, self.parries, self.wallops, self.time_tokens, self.timer)

    @property
    def grade(self) -> str | None:
        return None if self.score is None else grades.grade(self.score, len(self.players))


class Kit(Part):
    """What one player has chosen. Items go by their names."""

    character: StrictStr = ""
    bought: tuple[StrictStr, ...] = ()
    equipped: tuple[StrictStr, ...] = ()
    notes: StrictStr = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    character: str
    coins: int
    debt: int  # what a correction has left unpaid. Later coins settle it first
    owned: tuple[Item, ...]  # the starting weapon is everyone's, and is not listed
    equipped: tuple[Item, ...]
    unlocked: int  # Bosses 1 to this
    grades: tuple[str | None, ...]
    notes: str
    on_sale: tuple[Item, ...]  # affordable or not
    knockouts: tuple[Battle, ...]
    purchases: tuple[str, ...]  # those that count towards a requirement

    def meets(self, requirement: Requirement | None) -> bool:
        return _is_met(requirement, self.knockouts, self.purchases)


class Standing(NamedTuple):
    """Parties rank by `beaten`, then by `grade_points`."""

    beaten: int
    grades: tuple[str | None, ...]
    grade_points: int


def leaderboard(battles: Sequence[Battle]) -> Standing:
    best = _best_grades(battles)
    earned = [grade for grade in best if grade]
    return Standing(len(earned), best, sum(map(grades.grade_points, earned)))


def sheets(pack: CupheadPack, battles: Sequence[Battle], kits: Sequence[Kit]) -> list[Sheet]:
    """One for each kit. `battles` are in the order fought. Names that the pack lacks are passed over."""
    knockouts = [battle for battle in battles if battle.won]
    return [_sheet(pack, knockouts, kit, player) for player, kit in enumerate(kits)]


def unlocked_for(present: Sequence[Sheet]) -> int:
    """The last Boss that these players may fight together."""
    return min(sheet.unlocked for sheet in present)


def why_not_fight(boss: int, present: Sequence[Sheet]) -> str | None:
    if not 1 <= boss <= BOSSES:
        return _("The Bosses are numbered 1 to %d.") % BOSSES
    if not present:
        return _("A battle needs at least one player.")
    if boss > (last := unlocked_for(present)):
        message = _("Boss %(boss)d is locked until everyone in the battle has defeated Boss %(last)d.")
        return message % {"boss": boss, "last": last}
    return None


def why_not_buy(pack: CupheadPack, sheet: Sheet, name: str) -> str | None:
    if (item := pack.items.get(name)) is None:
        return _("No shop sells “%s”.") % name[:60]
    if item in sheet.owned:
        return _("%s is already on this sheet, and one copy is the limit.") % name
    if item.requires and (item.kind == "super-art" or not sheet.meets(item.requires)):
        return _("%(name)s needs %(what)s.") % {"name": name, "what": requirement_text(item.requires)}
    if item not in sheet.on_sale:
        number = next(number for number, boss in enumerate(pack.bosses, 1) if item in boss.shop)
        return _("%(name)s goes on sale once Boss %(boss)d is defeated.") % {"name": name, "boss": number}
    if item.price > sheet.coins:
        message = _("Not enough coins: %(name)s costs %(price)d, and this sheet has %(coins)d.")
        return message % {"name": name, "price": item.price, "coins": sheet.coins}
    return None


def why_not_equip(sheet: Sheet, names: Sequence[str]) -> str | None:
    """`names` is the whole of the new equipment."""
    owned = {item.name: item for item in sheet.owned}
    if missing := [name for name in names if name not in owned]:
        return _("“%s” isn't on this sheet, so it can't be equipped.") % missing[0][:60]
    kinds = [owned[name].kind for name in names]
    if doubled := [kind for kind in kinds if kinds.count(kind) > 1]:
        return _("Equip at most one %s.") % kind_name(doubled[0])
    return None


def why_not_play_as(pack: CupheadPack, character: str, taken: Collection[str]) -> str | None:
    if character not in pack.characters:
        return _("The characters are %s.") % ", ".join(pack.characters)
    return _("Someone else is playing %s.") % character if character in taken else None


def _sheet(pack: CupheadPack, party_knockouts: Sequence[Battle], kit: Kit, player: int) -> Sheet:
    knockouts = tuple(battle for battle in party_knockouts if player in battle.players)
    best = _best_grades(knockouts)
    bought = [item for name, item in pack.items.items() if name in kit.bought and item.kind != "super-art"]
    purchases = tuple(item.name for item in bought if item.price or pack.free_items_are_purchases)
    balance = _earnings(pack, knockouts) - sum(item.price for item in bought)
    # An opened envelope and a revealed shop card lie on the table, whoever was there to win them.
    owned = (*bought, *(art for art in pack.super_arts if _is_met(art.requires, party_knockouts, ())))
    beaten = sorted({battle.boss for battle in party_knockouts})
    revealed = [item for boss in beaten for item in pack.bosses[boss - 1].shop if item.name not in kit.bought]
    return Sheet(
        character=kit.character,
        coins=max(0, balance),
        debt=max(0, -balance),
        owned=owned,
        equipped=tuple({item.kind: item for item in owned if item.name in kit.equipped}.values()),
        unlocked=best.index(None) + 1 if None in best else BOSSES,
        grades=best,
        notes=kit.notes,
        on_sale=tuple(item for item in revealed if _is_met(item.requires, knockouts, purchases)),
        knockouts=knockouts,
        purchases=purchases,
    )


def _earnings(pack: CupheadPack, knockouts: Sequence[Battle]) -> int:
    firsts = {battle.boss: battle for battle in reversed(knockouts)}.values()
    printed = sum(pack.bosses[b.boss - 1].coins if b.coins is None else b.coins for b in firsts)
    return printed + _REPEAT_COINS * (len(knockouts) - len(firsts))


def _best_grades(battles: Sequence[Battle]) -> tuple[str | None, ...]:
    return tuple(
        max((b.grade for b in battles if b.boss == boss and b.grade), key=grades.grade_points, default=None)
        for boss in range(1, BOSSES + 1)
    )


def _is_met(needed: Requirement | None, knockouts: Sequence[Battle], purchases: Collection[str]) -> bool:
    if needed is None:
        return True
    if (needed.purchase and not purchases) or (needed.bought and needed.bought not in purchases):
        return False
    return not needed.needs_a_knockout or any(_shows(battle, needed) for battle in knockouts)


def _shows(knockout: Battle, needed: Requirement) -> bool:
    assert knockout.grade
    # A record has only the party's total, so Health from equipment can make up for a teammate's wound.
    flawless = not knockout.time_tokens and knockout.health >= STARTING_HEALTH * len(knockout.players)
    return (
        needed.boss in (None, knockout.boss)
        and (not needed.grade or grades.grade_points(knockout.grade) >= grades.grade_points(needed.grade))
        and (not needed.timer or knockout.timer <= needed.timer)
        and (flawless or not needed.flawless)
    )
