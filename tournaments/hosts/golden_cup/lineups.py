"""A match against the Automa, played from a line-up. It needs no list of cards."""

from collections.abc import Iterable
from typing import Annotated, Self

from django.utils.translation import gettext as _
from pydantic import Field, StrictBool, model_validator

from common.chance import Chance
from games.core.packs import whole
from games.golden_cup.account import account_of, account_of_kicks
from games.golden_cup.automa import AUTOMA_TOKENS
from games.golden_cup.effects import Level, TokenValue
from games.golden_cup.match import Pitch, Slot, Squad, base_shots, goals_in, play_match, shoot_out
from games.golden_cup.pack import ATTACK_TOKENS, DEFENSE_TOKENS, SLOTS
from games.golden_cup.tokens import of_type
from tournaments.engine.scores import Line, Scoreline
from tournaments.hosts.base import Document
from tournaments.hosts.details import Shape

MOST_DICE = 12
MODIFIERS = ("attack", "opposing_attack", "defense_per_token", "defense_per_attack")
_Modifier = Annotated[int, whole(-9, 9)]


class LineupSlot(Shape):
    dice: Annotated[int, whole(1, MOST_DICE)] = 1
    base: StrictBool = False
    sure: StrictBool = False


class Lineup(Shape):
    scout: Level | None = None
    tokens: Annotated[list[TokenValue], Field(max_length=100)]
    slots: Annotated[list[LineupSlot], Field(min_length=SLOTS, max_length=SLOTS)]
    attack: _Modifier = 0
    opposing_attack: _Modifier = 0
    defense_per_token: _Modifier = 0
    defense_per_attack: _Modifier = 0
    automa_tokens: Annotated[list[TokenValue], Field(max_length=AUTOMA_TOKENS)] | None = None

    @model_validator(mode="after")
    def _fits_the_box(self) -> Self:
        if not self.tokens or self.automa_tokens == []:
            raise ValueError(_("Each team needs at least one token."))
        attack, defense = len(of_type(self.tokens, "attack")), len(of_type(self.tokens, "defense"))
        if attack > ATTACK_TOKENS or defense > DEFENSE_TOKENS:
            raise ValueError(_("A team has at most 14 Attack and 13 Defense tokens."))
        return self

    def squad(self, name: str) -> Squad:
        slots = [Slot(slot.dice, slot.base, slot.sure) for slot in self.slots]
        return Squad(
            name, self.tokens, slots, **{modifier: getattr(self, modifier) for modifier in MODIFIERS}
        )


def automa_corrections(sides: Iterable[tuple[int, Document]]) -> dict[int, list[int]]:
    """By round, the Automa's tokens where a line-up gave them. Each side is its round and its details."""
    given = ((number, details.get("lineup", {}).get("automa_tokens")) for number, details in sides)
    return {number: tokens for number, tokens in given if tokens}


def played_out(
    lineup: Lineup,
    side: int,
    squads: list[Squad],
    pitch: Pitch,
    chance: Chance,
    *,
    is_final: bool,
    noted: dict[str, object],
) -> Scoreline:
    """`side` is the player's. In a final the first side has the higher total, and so shoots first."""
    played = play_match(squads, pitch, chance)
    goals, account = goals_in(played), account_of(played, squads, pitch, fame_counts=not is_final)
    penalties: tuple[int | None, ...] = (None, None)
    if is_final and goals[0] == goals[1]:
        penalties = goals_in(kicks := shoot_out(squads, 0, pitch, chance))
        account += account_of_kicks(kicks, squads, pitch)
    details = {**noted, "lineup": lineup.model_dump(mode="json", exclude_none=True)}
    details |= {"fame": 0 if is_final else -base_shots(played, side, squads[side])}
    details |= {"scout": lineup.scout} if lineup.scout else {}
    lines = (Line(goals[each], penalties[each], details=details if each == side else {}) for each in (0, 1))
    return Scoreline(tuple(lines), account=account)
