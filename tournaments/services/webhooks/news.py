"""Works out what a change did, from the event before and after it, whichever door it came through."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from tournaments.board.awaited import match_documents
from tournaments.board.document import build_board, entrant_document
from tournaments.board.event_entrants import entrants_of_event
from tournaments.board.match_document import Setting
from tournaments.board.members import add_members
from tournaments.board.own_pods import build_board_of_pods
from tournaments.board.shapes import Board, BoardEntrant, BoardMatch
from tournaments.engine.matches import PLAYABLE, Status
from tournaments.models import Event, LogEntry
from tournaments.services.webhooks.outline import MatchOutline, Outline
from tournaments.store.event import StoredEvent
from tournaments.store.matches import matches_with
from tournaments.store.queries import entrants_with, team_members


class Type(StrEnum):
    """The types of message, in the order in which those of one change are sent."""

    ENTRANT_LEFT = "entrant.left"
    ENTRANT_CHANGED = "entrant.changed"
    ENTRANT_ADDED = "entrant.added"
    EVENT_STARTED = "event.started"
    EVENT_REOPENED = "event.reopened"
    MATCH_VOIDED = "match.voided"
    MATCH_REMOVED = "match.removed"
    MATCH_FINISHED = "match.finished"
    ROUND_PAIRED = "round.paired"
    MATCH_READY = "match.ready"
    MATCH_CALLED = "match.called"
    MATCH_CHANGED = "match.changed"
    EVENT_OVERFLOWED = "event.overflowed"
    EVENT_FINISHED = "event.finished"
    TEST = "webhook.test"


@dataclass
class News:
    """Documents are read only when asked for, as the board would show them now. So they hold no secret."""

    event: Event
    before: Outline
    after: Outline
    actions: Collection[str]  # those that the change logged
    most_of_a_type: int  # entrants or matches

    @cached_property
    def stored(self) -> StoredEvent:
        return StoredEvent(self.event)

    @cached_property
    def board(self) -> Board:
        """Built afresh, never through the cache of boards: the change may yet be rolled back."""
        return build_board(self.event)

    @property
    def has_started(self) -> bool:
        return self.before.status == Event.Status.DRAFT != self.after.status

    @property
    def has_reopened(self) -> bool:
        return self.before.status == Event.Status.FINISHED != self.after.status

    @property
    def has_finished(self) -> bool:
        """Also if it had finished already, and the change gives it other placings."""
        ranks = [[(row["rank"], row["entrant"]) for row in one.placings] for one in (self.before, self.after)]
        is_new = self.before.status != Event.Status.FINISHED or ranks[0] != ranks[1]
        return self.after.status == Event.Status.FINISHED and is_new

    def ids(self, of_type: Type) -> list[int]:
        """Return the entrants or matches that it is about, as many as one change may tell."""
        return self._all_ids.get(of_type, [])[: self.most_of_a_type]

    @cached_property
    def left_out(self) -> dict[Type, int]:
        return {
            name: len(ids) - self.most_of_a_type
            for name, ids in self._all_ids.items()
            if ids[self.most_of_a_type :]
        }

    def matches(self, of_type: Type) -> list[BoardMatch]:
        return [self._read[pk][1] for pk in self.ids(of_type)]

    def is_corrected(self, match: BoardMatch) -> bool:
        return _is_still_played(self.before.matches.get(match["id"]), self.after.matches[match["id"]])

    def stage_name(self, match: BoardMatch) -> str:
        return self.stored.stages[self._read[match["id"]][0]].name

    @cached_property
    def entrants(self) -> dict[int, BoardEntrant]:
        if self.stored.host:
            return {entrant["id"]: entrant for entrant in self.board["entrants"]}
        documents = {pk: entrant_document(row) for pk, row in entrants_of_event(self.event).items()}
        add_members(documents.values(), team_members(self.event.pk))
        return documents

    @cached_property
    def _all_ids(self) -> dict[Type, list[int]]:
        found = defaultdict(list)
        for of_type, pk in (*self._entrant_news(), *self._match_news(), *self._paired_rounds()):
            found[of_type].append(pk)
        return dict(found)

    def _entrant_news(self) -> Iterator[tuple[Type, int]]:
        before, after = self.before.entrants, self.after.entrants
        for pk in before | after:
            old, new = before.get(pk), after.get(pk)
            if old is None:
                yield Type.ENTRANT_ADDED, pk
            elif (new is None or new.departure) and not old.departure:
                yield Type.ENTRANT_LEFT, pk
            elif new and old != new:
                yield Type.ENTRANT_CHANGED, pk

    @cached_property
    def _changed(self) -> dict[int, tuple[MatchOutline | None, MatchOutline | None]]:
        before, after = self.before.matches, self.after.matches
        return {pk: pair for pk in after | before if (pair := (before.get(pk), after.get(pk)))[0] != pair[1]}

    def _match_news(self) -> Iterator[tuple[Type, int]]:
        missing = {pk for pk, (_old, new) in self._changed.items() if new is None}
        if missing:  # each is waiting again, or else has gone
            missing -= set(self.event.matches.filter(status=Status.WAITING).values_list("id", flat=True))
        for pk, (old, new) in self._changed.items():
            if pk not in missing:
                yield from ((of_type, pk) for of_type in _what_became_of(old, new, self.actions))
            elif old and old.status in (*PLAYABLE, Status.DONE):
                yield Type.MATCH_REMOVED, pk

    def _paired_rounds(self) -> Iterator[tuple[Type, int]]:
        """Yield every match of each round that a pairer makes, and in which someone has a new opponent."""
        rounds = {(new.stage, new.round) for old, new in self._changed.values() if new and _is_new(old, new)}
        if paired := {(stage, number) for stage, number in rounds if self.stored.stages[stage].kind.pairer}:
            for pk, match in self.after.matches.items():
                if (match.stage, match.round) in paired:
                    yield Type.ROUND_PAIRED, pk

    def is_newly_paired(self, match: BoardMatch) -> bool:
        return _is_new(self.before.matches.get(match["id"]), self.after.matches[match["id"]])

    @cached_property
    def _read(self) -> dict[int, tuple[int, BoardMatch]]:
        """Each match that there is news of, with its stage's position."""
        ids = {pk for one in Type if one.startswith(("match.", "round.")) for pk in self.ids(one)}
        if not (ids := ids - set(self.ids(Type.MATCH_REMOVED))):
            return {}
        if self.stored.host:  # only a board says what of a game's match is public
            of_one_pod = self._of_its_pod(min(ids))
            return of_one_pod if ids <= of_one_pod.keys() else _matches_on(self.board)
        stored = matches_with(ids)
        if any(one.state.entrants != one.state.occupants for one in stored):  # an empty side may name anyone
            entrants = entrants_of_event(self.event)
        else:
            named = {pk for one in stored for pk in one.state.entrants}
            entrants = {row.pk: row for row in entrants_with(named)}
        documents = match_documents(stored, Setting(self.stored, entrants))
        return {one.id: (one.stage, document) for one, document in zip(stored, documents, strict=True)}

    def _of_its_pod(self, match_id: int) -> dict[int, tuple[int, BoardMatch]]:
        """Return the matches around that one, if it is in a pod: that costs the same at any size."""
        match = self.after.matches.get(match_id)
        entrant = next(filter(None, match.sides), None) if match else None
        board = build_board_of_pods(self.event, entrant) if entrant else None
        return _matches_on(board) if board else {}


def _matches_on(board: Board) -> dict[int, tuple[int, BoardMatch]]:
    return {
        match["id"]: (at, match) for at, stage in enumerate(board["stages"]) for match in stage["matches"]
    }


def _what_became_of(
    old: MatchOutline | None, new: MatchOutline | None, actions: Collection[str]
) -> list[Type]:
    """None stands for a match that waits for a side, or isn't drawn yet."""
    was, now = (one.status if one else Status.WAITING for one in (old, new))
    if old and new and _is_still_played(old, new):
        # Pairing a round stores the walkovers of the last, which are no news.
        is_kept = old.result is None and LogEntry.Action.PAIRED in actions
        is_another = old.winner != new.winner or (old.result != new.result and not is_kept)
        return [Type.MATCH_FINISHED if is_another else Type.MATCH_CHANGED]
    found = [Type.MATCH_VOIDED] if was == Status.DONE else []
    if now == Status.DONE:
        found.append(Type.MATCH_FINISHED)
    elif new and now in PLAYABLE and (was not in PLAYABLE or _is_new(old, new)):
        found.append(Type.MATCH_READY)
    if now == Status.PLAYING != was and LogEntry.Action.CALLED in actions:
        found.append(Type.MATCH_CALLED)
    return found or ([Type.MATCH_CHANGED] if was in PLAYABLE else [])


def _is_new(old: MatchOutline | None, new: MatchOutline) -> bool:
    return old is None or old.sides != new.sides


def _is_still_played(old: MatchOutline | None, new: MatchOutline) -> bool:
    """Whether the same entrants had a result there before, and have one now."""
    return old is not None and old.status == new.status == Status.DONE and set(old.sides) == set(new.sides)
