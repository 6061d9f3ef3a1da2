"""The pack's board numbers as forms."""

from django.utils.translation import gettext as _

from games.golden_cup.effects import LEVELS
from games.golden_cup.pack import DIE_FACES, ROUNDS, SLOTS, GoldenCupPack
from games.golden_cup.tokens import token_name
from games.golden_cup.wording import level_name, slot_name
from tournaments.hosts.pack_sheet import Cell, Grid


def _row_of(key: str, title: str, help_text: str, columns: list[str]) -> Grid:
    return Grid(
        title, help_text, (key,), columns, [("", [Cell((key, index)) for index in range(len(columns))])]
    )


def match_grids() -> list[Grid]:
    """All that a worker needs to play the Automa's matches."""
    faces = [(face, str(face)) for face in range(1, DIE_FACES + 1)]
    slots = [(_("Slot %s") % slot_name(slot), [Cell(("slot_faces", slot), faces)]) for slot in range(SLOTS)]
    rounds = [_("Round %d") % number for number in range(1, ROUNDS + 1)]
    return [
        Grid(
            _("Dice faces"), _("Those that score in each slot of a team board."), ("slot_faces",), [""], slots
        ),
        _row_of(
            "field_lengths", _("Field lengths"), _("How many tokens are drawn before a match ends."), rounds
        ),
    ]


def other_grids(pack: GoldenCupPack) -> list[Grid]:
    strengths = range(1, 5)
    owned = [
        (title, [Cell(("tokens", kind, index)) for index in range(4)])
        for kind, title in (("attack", _("Attack")), ("defense", _("Defense")))
    ]
    values = [(sign * strength, token_name(sign * strength)) for sign in (1, -1) for strength in strengths]
    automa = [
        ("", [Cell(("automa_tokens", 3 * row + index), values) for index in range(3)]) for row in range(3)
    ]
    coins = [str(coins) for coins in range(len(pack.finance_fame))]
    return [
        _row_of("stadium_income", _("Stadium"), _("Its income."), list(map(level_name, LEVELS))),
        _row_of(
            "finance_fame", _("Finance track"), _("The Fame printed beside each number of coins."), coins
        ),
        Grid(
            _("Action tokens"),
            _("How many a player has of each."),
            ("tokens",),
            list(map(str, strengths)),
            owned,
        ),
        Grid(
            _("Automa tokens"),
            _("Besides its Defense −1 and Attack 4."),
            ("automa_tokens",),
            [""] * 3,
            automa,
        ),
    ]
