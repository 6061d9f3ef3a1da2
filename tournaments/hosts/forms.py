"""The desk's forms that each game fills in for itself."""

from collections.abc import Mapping
from typing import Any

from tournaments.engine.scores import Scoreline
from tournaments.forms import DeskForm, VersionForm


class GameResultForm(VersionForm):
    """Drawn by the game's `_result.html`, which sends it to be saved or simulated."""

    def __init__(self, match: Mapping[str, Any], **binding: Any) -> None:
        super().__init__(**binding | {"auto_id": f"match-{match['id']}-%s"})
        self.match, self.initial = match, {"version": match["version"]}

    def scoreline(self) -> Scoreline:
        raise NotImplementedError

    def lineup(self) -> object:
        raise NotImplementedError


class FactsForm(DeskForm):
    title: object
    correcting: object  # the link to all of them

    @property
    def has_blanks(self) -> bool:
        return any(field.initial is None for field in self)

    def facts(self) -> Mapping[int, Mapping[str, Any]]:
        """Only those that were changed, so that two desks don't undo each other."""
        raise NotImplementedError
