"""Finds the matches that a change gives other sides: those that were ready, or must be played again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from common.phrases import joined
from common.phrases import phrase as _
from tournaments.engine.matches import PLAYABLE, MatchState
from tournaments.engine.paths import BYE, UNDECIDED, Occupant, Vacancy
from tournaments.models import Event, Match
from tournaments.store.matches import StoredMatch


def sides_in_words(names: Sequence[str]) -> str:
    if len(names) == 2:
        return _("%(home)s v %(away)s") % {"home": names[0], "away": names[1]}
    return joined(", ", names)


class NewSides(NamedTuple):
    """In words, as the history has them."""

    subject: str
    before: str
    after: str  # empty if the match is gone

    @classmethod
    def of(
        cls, number: int, before: MatchState, after: MatchState | None, names: Mapping[int, str]
    ) -> "NewSides":
        def name(occupant: Occupant) -> str:
            if isinstance(occupant, Vacancy):
                return _("Bye") if occupant is BYE else _("someone not yet known")
            return names[occupant]

        def sides(state: MatchState) -> str:
            named = list(map(name, state.occupants))
            if len(named) == 2 and UNDECIDED in state.occupants and BYE not in state.occupants:
                if state.entrants:
                    return _("waiting for an opponent for %s") % names[state.entrants[0]]
                return _("waiting for both sides")
            return sides_in_words(named)

        return cls(_("Match %d") % number, sides(before), sides(after) if after else "")


class SideWatch:
    """It goes by a match's number, as players do, so a match that is drawn afresh is still the same."""

    def __init__(self) -> None:
        self._first_seen: dict[int, tuple[StoredMatch, MatchState]] = {}
        self._dropped: set[int] = set()
        self.told: set[int] = set()  # the numbers of those whose new sides are in the history already
        self.former_names: dict[int, str] = {}  # of entrants whom the change has deleted

    def note(self, match: StoredMatch, *, is_dropped: bool = False) -> None:
        """Call it before the match's state changes."""
        self._first_seen.setdefault(match.number, (match, match.state))
        if is_dropped:
            self._dropped.add(match.number)

    def changes(
        self, event: Event, load: Callable[[QuerySet[Match]], list[StoredMatch]]
    ) -> Iterator[NewSides]:
        """Read nothing unless there are some."""
        ready = {
            number: (match, state)
            for number, (match, state) in sorted(self._first_seen.items())
            if state.status in PLAYABLE or (state.result and match.state.status in PLAYABLE)
            if number not in self.told
        }
        now = {number: match.state for number, (match, _state) in ready.items()}
        if dropped := self._dropped & ready.keys():
            drawn = load(event.matches.filter(number__range=(min(dropped), max(dropped))))
            now = {number: state for number, state in now.items() if number not in dropped}
            now |= {match.number: match.state for match in drawn}
        names: dict[int, str] = {}
        for number, (_match, before) in ready.items():
            after = now.get(number)
            if after is None or set(after.occupants) != set(before.occupants):
                names = names or self.former_names | dict(event.entrants.values_list("id", "name"))
                yield NewSides.of(number, before, after, names)
