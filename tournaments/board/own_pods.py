"""The board as far as one player's pods go, which costs the same however many other pods there are."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import cast

from tournaments.board.awaited import match_documents
from tournaments.board.cache import built_with
from tournaments.board.current import CurrentBoard, this_minute
from tournaments.board.document import add_pods, bare_board
from tournaments.board.match_document import Setting
from tournaments.board.shapes import Board
from tournaments.board.stage_document import bare_stage, stage_document
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import LiveMatch
from tournaments.engine.paths import EntrantId
from tournaments.engine.view import EventView
from tournaments.hosts.catalogue import hosting_of
from tournaments.models import Event
from tournaments.store.event import StoredEvent
from tournaments.store.matches import StoredMatch
from tournaments.store.pods import all_pods, pods_played_in
from tournaments.store.queries import entrants_with, event_with
from tournaments.store.snapshot import snapshot


class _SomePods(EventView):
    """Reads an event as if it had only these pods, each given by the position of its rounds."""

    def __init__(self, event: StoredEvent, pods: Mapping[int, str]) -> None:
        super().__init__(event)
        self._pods = pods
        self._matches: dict[int, list[LiveMatch]] = {}
        for at, name in pods.items():
            self._matches[at] = list(event.matches_in(self.stages[at], [name]))
            self._matches[at + 1] = list(event.fed_by_groups(self.stages[at], [name]))

    def matches_in(self, stage: LiveStage, groups: Collection[str] | None = None) -> list[LiveMatch]:
        return self._matches.get(stage.position, [])

    def members(self, stage: LiveStage, groups: Collection[str] | None = None) -> dict[str, list[EntrantId]]:
        return super().members(stage, [self._pods[stage.position]]) if stage.position in self._pods else {}


def is_refereeing(event: Event) -> bool:
    return event.status == Event.Status.RUNNING and hosting_of(event).is_refereed


def board_of_own_pods(event: Event, entrant: int) -> CurrentBoard | None:
    """Return None unless their latest game is a pod that Cupboard referees, in an event that isn't over."""
    return board_of_pods(event, entrant) if is_refereeing(event) else None


def board_of_pods(event: Event, entrant: int) -> CurrentBoard | None:
    """The same, at a table too."""
    with snapshot():
        stored = StoredEvent(event := event_with(event.pk))
        if event.status != Event.Status.RUNNING or not (pods := pods_played_in(stored.stages, entrant)):
            return None
        return CurrentBoard(event, built_with(event, partial(_board, stored, pods)), this_minute())


def build_board_of_pods(event: Event, entrant: int) -> Board | None:
    """The same, for an event that is being changed."""
    stored = StoredEvent(event)
    pods = pods_played_in(stored.stages, entrant) if event.status == Event.Status.RUNNING else None
    return _board(stored, pods) if pods else None


def _board(stored: StoredEvent, pods: Mapping[int, str]) -> Board:
    view = _SomePods(stored, pods)
    players = {entrant for pod in all_pods(view) for entrant in pod.entrants}
    entrants = {entrant.pk: entrant for entrant in entrants_with(players)}
    setting, stages = Setting(stored, entrants), []
    for stage in stored.stages:
        matches = match_documents(cast(list[StoredMatch], view.matches_in(stage)), setting)
        has_tables = stage.position in pods
        stages.append(
            stage_document(view, stage, matches, entrants) if has_tables else bare_stage(view, stage, matches)
        )
    assert stored.host
    add_pods(board := bare_board(stored.event, stages, entrants), stored.event, stored.host, view)
    return board
