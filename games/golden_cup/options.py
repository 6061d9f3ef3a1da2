from typing import Annotated, Literal, TypeAlias

from common.options import Options, described
from common.text import gettext_noop
from games.core.circuit import HeldTiles

Difficulty: TypeAlias = Literal["amateur", "pro", "legend"]


class Choices(Options):
    difficulty: Annotated[
        Difficulty,
        described(
            gettext_noop("Difficulty"),
            gettext_noop("The Automa’s level. It counts only in solo play."),
            {
                "amateur": gettext_noop("Amateur"),
                "pro": gettext_noop("Pro"),
                "legend": gettext_noop("Legend"),
            },
        ),
    ] = "amateur"
    spend_defense_on_miss: Annotated[
        bool,
        described(
            gettext_noop("A miss spends Defense"),
            gettext_noop("As printed, Defense is spent only by a block or a goal."),
        ),
    ] = False


class GoldenCupOptions(Choices):
    tiles: HeldTiles = []  # each player's, then the Automa's. Otherwise they are dealt
    # Each player says when they have bought and lined up. A stored game may have gone on without asking.
    waits_for_ready: bool = False
