"""The words in which a sport is talked about."""

from common.text import gettext as _
from tournaments.engine.rules import Frozen


class Words(Frozen):
    """Each is English, and translated when it is shown. The defaults are those of an event with no sport."""

    table: str = "Table"  # where a match is played
    tables: str = "Tables"
    score: str = "goal"  # what a match's score counts
    scores: str = "goals"
    part: str = "point"  # what a set's or a game's score counts
    parts: str = "points"
    sides: tuple[str, str] | None = None  # where they have names, such as White and Black
    extra_time: str = "Extra time"
    shoot_out: str = "Penalties"
    after_extra_time: str = "after extra time"
    in_shoot_out: str = "%s on penalties"  # with its score

    @property
    def are_of_goals(self) -> bool:
        """Whether football's home and away suit it too."""
        return self.scores == "goals"

    @property
    def units(self) -> dict[str, str]:
        """For a title or a sentence to be filled in with. A capital key has a capital word."""
        plain = {name: _(getattr(self, name)) for name in ("score", "scores", "part", "parts")}
        return plain | {name.capitalize(): word[:1].upper() + word[1:] for name, word in plain.items()}

    @property
    def where(self) -> dict[str, str]:
        """The same, for where matches are played."""
        capital = {"Table": _(self.table), "Tables": _(self.tables)}
        return capital | {name.lower(): word.lower() for name, word in capital.items()}
