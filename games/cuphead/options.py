from typing import Annotated

from pydantic import Field

from common.options import Options, described
from common.text import gettext_noop
from games.core.packs import whole
from games.cuphead.campaign import Battle, Kit
from games.cuphead.effects import BOSSES, Seconds
from games.cuphead.grades import TIMERS


class Choices(Options):
    timer: Annotated[
        Seconds,
        described(
            gettext_noop("Timer"),
            gettext_noop("The seconds for rolling in each round. 15 adds 10 to the score, and 10 adds 20."),
            {seconds: str(seconds) for seconds in TIMERS},
        ),
    ] = 20


class CupheadOptions(Choices):
    # Not strict, since JSON brings these back as lists.
    battles: Annotated[tuple[Battle, ...], Field(strict=False)] = ()
    kits: Annotated[tuple[Kit, ...], Field(strict=False)] = ()  # by seat
    boss: Annotated[int | None, whole(1, BOSSES)] = None  # otherwise the last that is unlocked
    # Changing the Boss or the timer asks those who were ready again. A stored game may have gone on without.
    asks_again: bool = False
