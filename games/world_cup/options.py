from typing import Annotated

from pydantic import AfterValidator

from common.options import Options, described
from common.text import gettext as _
from common.text import gettext_noop
from games.world_cup.history import LINE_UPS
from games.world_cup.layout import BoardName
from games.world_cup.pack import check_distinct


def _charted(year: int | None) -> int | None:
    if year is not None and year not in LINE_UPS:
        raise ValueError(_("The history chart has the years %s.") % ", ".join(map(str, LINE_UPS)))
    return year


class Choices(Options):
    """What the players agree on before a game."""

    board: Annotated[
        BoardName | None,
        described(
            gettext_noop("Board"),
            gettext_noop("If left open, it is the one that fits the year or the teams."),
            {
                "world-cup": gettext_noop("World Cup: 24 teams"),
                "olympics": gettext_noop("Olympics: 16 teams"),
            },
        ),
    ] = None
    year: Annotated[
        int | None,
        described(
            gettext_noop("Year"),
            gettext_noop(
                "Whose teams play, unless you list them. By default 1990, or 1978 for the Olympics."
            ),
            {year: str(year) for year in LINE_UPS},
        ),
        AfterValidator(_charted),
    ] = None
    teams_each: Annotated[
        int | None,
        described(
            gettext_noop("Teams each"),
            gettext_noop("How many each manager owns. If left empty, as many as go round evenly."),
            ge=1,
            le=12,
        ),
    ] = None
    team_scoring: Annotated[
        bool,
        described(
            gettext_noop("Team Scoring"),
            gettext_noop("Every team earns points, and the most make the Manager of the Series."),
        ),
    ] = False
    hidden_play: Annotated[
        bool, described(gettext_noop("Hidden Play"), gettext_noop("Group cards are played face down."))
    ] = False
    open_play: Annotated[
        bool, described(gettext_noop("Open Play"), gettext_noop("Knockout cards are played face up."))
    ] = False
    wild_play: Annotated[
        bool,
        described(gettext_noop("Wild Play"), gettext_noop("The first card on each half-field is face up.")),
    ] = False
    longer_version: Annotated[
        bool, described(gettext_noop("Longer Version"), gettext_noop("Fields hold four cards, not three."))
    ] = False

    @property
    def cards_per_field(self) -> int:
        return 4 if self.longer_version else 3


class WorldCupOptions(Choices):
    # Placed by hand: A1, B1, C1 and onward. Otherwise the year's teams are placed by rating.
    teams: Annotated[list[str], AfterValidator(check_distinct)] = []
