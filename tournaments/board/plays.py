"""Reads a game as it stands, secrets included. What may be shown is for the game and its host to say."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count
from django.utils import timezone

from games.core.game import Action
from games.core.packs import read_stored_pack
from games.core.registry import all_games
from games.core.sitting import Sitting
from tournaments.board.matches import StoredMatch, load_matches
from tournaments.hosts.base import Situation
from tournaments.models import EntrantFact, Event, MatchTile, Participant, Play


@dataclass(frozen=True, slots=True)
class StoredPlay:
    row: Play
    event: Event
    players: list[Participant]  # by seat
    sitting: Sitting

    @property
    def bots(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.is_bot]

    @property
    def move_count(self) -> int:
        return self.sitting.moves_made.total()

    @property
    def time_is_up(self) -> bool:
        timer, deadline = self.sitting.game.deadline(self.sitting.state), self.row.deadline
        return bool(timer and timer.key == self.row.timer_key and deadline and deadline <= timezone.now())

    def waiting_for(self) -> list[str]:
        return [] if self.event.closed else [self.players[seat].name for seat in self.sitting.waiting_for()]

    def offered(self, seat: int) -> list[Action]:
        """Each carries the number of the seat's next move, so the list changes with every move it makes."""
        if self.event.closed or self.players[seat].is_bot:
            return []
        return [action | {"move": self.sitting.moves_made[seat] + 1} for action in self.sitting.actions(seat)]


def read_play(event: Event) -> StoredPlay | None:
    row = event.plays.first()
    if row is None:
        return None
    game = all_games()[row.game]
    players = [seat.participant for seat in row.seats.select_related("participant")]
    made = Counter(dict(row.moves.exclude(seat=None).order_by().values_list("seat").annotate(Count("id"))))
    state = game.load(row.state, row.state_version, read_stored_pack(game.pack_type, event.pack.content))
    sitting = Sitting(game, state, [player.name for player in players], event.random_seed, made)
    return StoredPlay(row, event, players, sitting)


def read_situation(
    event: Event, matches: Sequence[StoredMatch] | None = None, play: StoredPlay | None = None
) -> Situation:
    """Reads whichever of the event's matches and play the caller doesn't have at hand."""
    facts: dict[int, dict[str, Any]] = defaultdict(dict)
    for fact in EntrantFact.objects.filter(entrant__event=event):
        facts[fact.entrant_id][fact.name] = fact.value
    play = play or read_play(event)
    return Situation(
        entrants=list(event.entrants.all()),
        participants=list(event.participants.all()),
        matches=load_matches(event.matches.all()) if matches is None else matches,
        facts=dict(facts),
        tiles=MatchTile.objects.filter(entrant__event=event).in_bulk(),
        state=play and play.sitting.state,
        finished=event.status == Event.Status.FINISHED,
    )
