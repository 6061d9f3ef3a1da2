from typing import Annotated

from common.errors import BadInput
from common.options import Options, described
from common.text import gettext as _
from common.text import gettext_noop
from games.challengers.pack import SETS_IN_PLAY, ChallengersPack
from games.core.circuit import HeldTiles

_HARDEST_IN_COMPANY = 3


class Choices(Options):
    difficulty: Annotated[
        int,
        described(
            gettext_noop("Difficulty"),
            gettext_noop("Of the Robot, which plays when the number is odd. 4 and 5 are for solo play."),
            {level: str(level) for level in range(1, 6)},
            ge=1,
            le=5,
        ),
    ] = 1
    solo_cards: Annotated[
        bool,
        described(gettext_noop("SOLO cards"), gettext_noop("In solo play, the Robot may draw these too.")),
    ] = False
    trainers: Annotated[
        bool,
        described(
            gettext_noop("Trainers"),
            gettext_noop("A house option: each player has a personal power, and the Robot a fifth Cyborg."),
        ),
    ] = False
    sets: Annotated[
        list[str],
        described(
            gettext_noop("Sets"),
            gettext_noop("The five that play beside the basic set. With none chosen, the pack’s first five."),
            max_length=SETS_IN_PLAY + 1,
        ),
    ] = []

    @property
    def is_solo_only(self) -> bool:
        return self.solo_cards or self.difficulty > _HARDEST_IN_COMPANY

    def sets_in_play(self, pack: ChallengersPack) -> list[str]:
        """A pack made from two boxes has a second basic set, which may be named as well."""
        known = {card_set.name.casefold(): card_set for card_set in pack.sets}
        if unknown := [name for name in self.sets if name.casefold() not in known]:
            message = _("The pack has no set called “%(name)s”. It has %(known)s.")
            about = {"name": unknown[0][:60], "known": ", ".join(card_set.name for card_set in pack.sets)}
            raise BadInput({"options.sets": message % about})
        chosen = [card_set for key, card_set in known.items() if key in map(str.casefold, self.sets)]
        basic = [s.name for s in chosen if s.basic] or [s.name for s in pack.sets if s.basic][:1]
        others = [s.name for s in chosen if not s.basic] or [s.name for s in pack.sets if not s.basic][
            :SETS_IN_PLAY
        ]
        if (len(basic), len(others)) != (1, SETS_IN_PLAY):
            raise BadInput({"options.sets": _("Choose five different sets, and at most one basic set.")})
        return basic + others


class ChallengersOptions(Choices):
    tiles: HeldTiles = []  # each player's plan, then the Robot's. Otherwise they are dealt
