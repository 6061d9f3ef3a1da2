"""Action tokens. An Attack is a positive number and a Defense a negative one."""

from collections.abc import Sequence

from common.text import gettext as _
from games.golden_cup.effects import TokenType
from games.golden_cup.pack import Tokens

STARTING_TEAM = (-1, 2, 4)
_STRONGEST = 4


def token_name(value: int) -> str:
    return _("Attack %d") % value if value > 0 else _("Defense −%d") % -value


def of_type(team: Sequence[int], kind: TokenType | None) -> list[int]:
    return [value for value in team if kind is None or (value > 0) == (kind == "attack")]


def _in_supply(value: int, team: Sequence[int], owned: Tokens) -> bool:
    return team.count(value) < owned.owned(value)


def improved(value: int, steps: int, team: Sequence[int], owned: Tokens) -> int | None:
    """None if it is at its strongest, or the supply lacks the token that it would become."""
    stronger = min(abs(value) + steps, _STRONGEST) * (1 if value > 0 else -1)
    return stronger if stronger != value and _in_supply(stronger, team, owned) else None


def to_add(value: int, team: Sequence[int], owned: Tokens) -> int | None:
    """That token, or else the strongest weaker one in the supply."""
    candidates = range(value, 0, -1 if value > 0 else 1)
    return next((candidate for candidate in candidates if _in_supply(candidate, team, owned)), None)
