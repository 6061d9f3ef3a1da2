from typing import Annotated

from pydantic import field_validator

from common.options import Options, described
from common.text import gettext as _
from common.text import gettext_noop


class WizardsOptions(Options):
    needs_winner: Annotated[
        bool,
        described(
            gettext_noop("Needs a winner"), gettext_noop("A shared victory is followed by a new game.")
        ),
    ] = False
    best_of: Annotated[
        int,
        described(
            gettext_noop("Best of"),
            gettext_noop("The match goes to whoever wins most of this many games. Shared ones don't count."),
            ge=1,
        ),
    ] = 1

    @property
    def replays_shared_games(self) -> bool:
        return self.needs_winner or self.best_of > 1

    @field_validator("best_of")
    @classmethod
    def _is_odd(cls, games: int) -> int:
        if games % 2 == 0:
            raise ValueError(_("Give an odd number of games."))
        return games
