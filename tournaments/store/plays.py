"""Reads a game as it stands, secrets included. What may be shown is for the game and its host to say."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.core.game import Action
from games.core.packs import read_stored_pack
from games.core.registry import all_games
from games.core.sitting import Sitting
from tournaments.engine.event import Pod
from tournaments.engine.matches import LiveMatch
from tournaments.hosts.base import HostedEvent
from tournaments.models import EntrantFact, Event, Match, MatchTile, Move, Participant, Play, Seat, Side
from tournaments.store.compiled import Compiled, Given, OneOf
from tournaments.store.matches import load_matches
from tournaments.store.queries import belonging_to, entrants_of, entrants_with, participants_of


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
    def has_people(self) -> bool:
        return len(self.bots) < len(self.players)

    @property
    def move_count(self) -> int:
        return self.sitting.moves_made.total()

    @property
    def is_live(self) -> bool:
        return self.row.status == Play.Status.LIVE and not self.event.closed

    def time_is_up(self, at: datetime | None = None) -> bool:
        timer, deadline = self.sitting.game.deadline(self.sitting.state), self.row.deadline
        is_running = timer is not None and timer.key == self.row.timer_key
        return is_running and deadline is not None and deadline <= (at or timezone.now())

    def waiting_for(self) -> list[str]:
        return [self.players[seat].name for seat in self.sitting.waiting_for()] if self.is_live else []

    def offered(self, seat: int) -> list[Action]:
        """Each carries the number of the seat's next move, so the list changes with every move it makes."""
        if not self.is_live or self.players[seat].is_bot:
            return []
        return [action | {"move": self.sitting.moves_made[seat] + 1} for action in self.sitting.actions(seat)]


def read_play(event: Event, **which: Any) -> StoredPlay | None:
    """The latest of those that fit and still stand."""
    row = event.plays.filter(**which).exclude(status=Play.Status.RETIRED).order_by("id").last()
    return _stored_play(event, row) if row else None


def read_whole_play(event: Event, pod: Pod | None = None) -> StoredPlay | None:
    """Return the game that is the whole event, or else that pod of it, if there is one."""
    key = Play.key_of_pod(pod.stage.position, pod.group) if pod else ""
    return next((_stored_play(event, row) for row in _play_with(event.pk, key)), None)


def _stored_play(event: Event, row: Play) -> StoredPlay:
    game, players, made = all_games()[row.game], _players(row.pk), Counter(dict(_moves_by_seat(row.pk)))
    row.event = event
    state = game.load(row.state, row.state_version, read_stored_pack(game.pack_type, event.pack.content))
    names = [player.name for player in players]
    game.rename(state, names)
    return StoredPlay(
        row, event, players, Sitting(game, state, names, row.seed_from(event.random_seed), made)
    )


def play_stamps(event: Event) -> dict[int, object]:
    """Return, by person, a value that changes whenever the game that `read_play` finds for them does."""
    last_move = Move.objects.filter(play=OuterRef("play")).order_by("-number").values("id")[:1]
    seats = Seat.objects.filter(play__event=event).exclude(play__status=Play.Status.RETIRED)
    rows = seats.order_by("play", "position").values_list(
        *("play", "participant", "participant__name", "participant__kind"),
        *("play__status", "play__deadline", Subquery(last_move)),
    )
    stamps: dict[int, object] = {}
    for _play, group in groupby(rows, itemgetter(0)):
        stamp = list(group)
        stamps |= {row[1]: stamp for row in stamp}
    return stamps


def read_hosted_event(
    event: Event,
    matches: Sequence[LiveMatch] | None = None,
    play: StoredPlay | None = None,
    *,
    only: Collection[int] | None = None,
) -> HostedEvent:
    """Reads whichever of the matches and play the caller doesn't have at hand. `only` lists entrants."""
    entrants, people = (
        (entrants_of(event), participants_of(event))
        if only is None
        else (belonging_to(event, entrants_with(only)), belonging_to(event, _people_behind(only)))
    )
    ids = [entrant.pk for entrant in entrants]
    play = play or read_whole_play(event)
    return HostedEvent(
        entrants=entrants,
        participants=people,
        matches=load_matches(matches_played_by(event, only)) if matches is None else matches,
        facts=_facts_in(0, ids),
        tiles={tile.pk: tile for tile in _tiles(ids)},
        state=play and play.sitting.state,
        finished=event.status == Event.Status.FINISHED,
        closed=event.closed,
        secrets_kept=event.secrets_kept,
    )


def read_hosted_pod(event: Event, pod: Pod, play: StoredPlay | None = None) -> HostedEvent:
    """Return one pod as if it were the whole event."""
    position, ids = pod.stage.position, list(pod.entrants)
    rows = {entrant.pk: entrant for entrant in belonging_to(event, entrants_with(ids))}
    for entrant in (entrant for entrant in rows.values() if entrant.departure):
        # A leaver keeps their place in the games that they finished, and has none in later ones.
        left_in = entrant.left_in_stage
        entrant.passed_over = left_in < position or (left_in == position and entrant.passed_over)
    stops = defaultdict(list)
    for match in (match for match in pod.matches if match.plan.group is not None):
        for side, pk in enumerate(match.state.entrants, 1):
            stops[pk].append({"table": match.plan.table, "side": side})
    numbers = zip(ids, pod.stage.rules.tiles[pod.group], strict=True)
    people = belonging_to(event, _people_behind(ids))
    play = play or read_whole_play(event, pod)
    return HostedEvent(
        entrants=[rows[pk] for pk in ids],
        participants=[person for pk in ids for person in people if person.entrant_id == pk],
        matches=pod.matches,
        facts=_facts_in(position, ids),
        tiles={pk: MatchTile(entrant_id=pk, number=number, rounds=stops[pk]) for pk, number in numbers},
        state=play and play.sitting.state,
        finished=event.status == Event.Status.FINISHED,
        closed=event.closed,
        secrets_kept=event.secrets_kept,
        stage=position,
    )


def _facts_in(stage: int, entrants: Collection[int]) -> dict[int, dict[str, Any]]:
    facts: dict[int, dict[str, Any]] = defaultdict(dict)
    for entrant, stored_name, value in _facts(entrants):
        if stored_name == EntrantFact.prefix(stage) + (name := stored_name.rpartition("/")[2]):
            facts[entrant][name] = value
    return dict(facts)


@Compiled
def _play_with(event: Given, key: Given) -> QuerySet[Play]:
    return Play.objects.filter(event=event, key=key).exclude(status=Play.Status.RETIRED).order_by("-id")[:1]


@Compiled
def _players(play: Given) -> QuerySet[Participant]:
    return Participant.objects.filter(seats__play=play).order_by("seats__position")


@Compiled
def _moves_by_seat(play: Given) -> QuerySet[Move, Any]:
    return (
        Move.objects.filter(play=play).exclude(seat=None).order_by().values_list("seat").annotate(Count("id"))
    )


@Compiled
def _people_behind(entrants: Given) -> QuerySet[Participant]:
    return Participant.objects.filter(OneOf("entrant", entrants))


@Compiled
def _facts(entrants: Given) -> QuerySet[EntrantFact, Any]:
    return EntrantFact.objects.filter(OneOf("entrant", entrants)).values_list("entrant", "name", "value")


@Compiled
def _tiles(entrants: Given) -> QuerySet[MatchTile]:
    return MatchTile.objects.filter(OneOf("entrant", entrants))


def matches_played_by(event: Event, entrants: Collection[int] | None) -> QuerySet[Match]:
    """None stands for anyone."""
    if entrants is None:
        return event.matches.all()
    return Match.objects.filter(
        pk__in=set(Side.objects.filter(entrant__in=entrants).values_list("match", flat=True))
    )
