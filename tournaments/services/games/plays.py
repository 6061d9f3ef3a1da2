"""Moves in refereed games: people's, and those that workers make for bots and the referee."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NamedTuple, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Conflict, Refusal
from common.text import in_one_language
from games.core.game import REFEREE, Action, MatchResult
from tournaments.engine.matches import PLAYABLE, Outcome
from tournaments.engine.paths import EntrantId
from tournaments.engine.scores import Scoreline
from tournaments.models import Entrant, Event, Move, Participant, Play
from tournaments.services.change import Change, changing_from_seat
from tournaments.services.errors import Stale
from tournaments.services.games.play_upkeep import (
    BOTS,
    make,
    next_among_bots,
    store_moves,
    wake_the_bots,
    wake_workers,
)
from tournaments.services.results.advancing import apply_edits, pod_changed, tables_changed
from tournaments.store.matches import StoredMatch
from tournaments.store.plays import StoredPlay, read_play
from tournaments.store.pods import pod_at
from tournaments.store.snapshot import snapshot

_MOVES_PER_JOB = 60  # then other games' jobs get a turn


def make_move(key: str, action: Action, *, seen_version: int) -> None:
    """Whoever has the key may move."""
    arrived = timezone.now()  # waiting for the lock mustn't make it late
    with changing_from_seat(key) as (change, person):
        play = _play_open_to(change, person)
        seat = [player.key for player in play.players].index(key)
        if play.players[seat].version != seen_version:
            raise Stale(_("Your moves have changed since you saw them. Look again."))
        wanted = {name: part for name, part in action.items() if name != "move"}
        _store(change, play, _made_in_time(play, seat, wanted, arrived))


def _made_in_time(play: StoredPlay, seat: int, wanted: Action, arrived: datetime) -> list[Move]:
    """If the time is up and no worker has said so yet, the referee goes first."""
    listed = play.sitting.listed(seat, wanted)
    if not play.time_is_up(arrived):
        return [make(play, seat, listed)]
    whistle = make(play, REFEREE, play.sitting.actions(REFEREE)[0])
    try:
        return [whistle, make(play, seat, play.sitting.listed(seat, wanted))]
    except Refusal as refusal:
        raise Conflict(_("Time is up."), code="time_up") from refusal


def _play_open_to(change: Change, person: Participant) -> StoredPlay:
    if change.event.status == Event.Status.DRAFT:
        raise Conflict(_("The game hasn't started yet."), code="not_started")
    if change.event.status == Event.Status.FINISHED:
        raise Conflict(_("The game is over."), code="finished")
    if person.is_bot:
        raise Conflict(_("A bot is playing for you. Ask the organiser for your seat back."), code="bot_plays")
    change.hosting.mode.check_takes_moves()
    if (play := read_play(change.event, seats__participant=person)) is None:
        raise Conflict(_("You have no match just now."), code="not_your_turn")
    return play


class _Thought(NamedTuple):
    play: StoredPlay
    started_from: object
    moves: list[Move]


def prepare_automatic_moves(event_id: int, play_ids: Collection[int]) -> Callable[[Change], None]:
    with snapshot():
        event = Event.objects.filter(pk=event_id, closed=False).first()
        ids = {next_among_bots(event) or BOTS if pk == BOTS else pk for pk in play_ids if event}
        plays = [read_play(event, pk=pk, status=Play.Status.LIVE) for pk in sorted(ids) if event]
    with in_one_language():
        return partial(_store_unless_overtaken, thoughts=[_think(play) for play in plays if play])


def _think(play: StoredPlay) -> _Thought:
    thought = _Thought(play, _position(play), [])
    while len(thought.moves) < _MOVES_PER_JOB:
        if (move := play.sitting.automatic_move(play.bots, time_is_up=play.time_is_up())) is None:
            break
        thought.moves.append(make(play, *move))
    return thought


def _position(play: StoredPlay) -> object:
    return play.move_count, play.bots, play.is_live, play.event.random_seed


def _store_unless_overtaken(change: Change, thoughts: Sequence[_Thought]) -> None:
    for play, started_from, moves in thoughts:
        current = read_play(change.event, pk=play.row.pk) if moves else None
        if current and _position(current) == started_from:
            _store(change, replace(current, sitting=play.sitting), moves)
        elif current:
            wake_workers(change, current)
    if next_among_bots(change.event):
        wake_the_bots(change)


def note_departure(change: Change, entrant: Entrant) -> None:
    if (play := read_play(change.event, seats__participant__entrant=entrant)) is None:
        return  # in a chain, they haven't reached the game
    seats = (seat for seat, player in enumerate(play.players) if player.entrant_id == entrant.pk)
    gone = bool(entrant.departure)
    _store(change, play, [make(play, REFEREE, play.sitting.departure(seat, gone=gone)) for seat in seats])


def _store(change: Change, play: StoredPlay, moves: Sequence[Move]) -> None:
    store_moves(change, play, moves)
    results = play.sitting.game.results(play.sitting.state)
    if play.row.pod:
        _write_a_pods_results(change, play, results, *play.row.pod)
    elif play.row.match_id is None:
        _write_the_events_results(change, play, results)
    elif results:
        sides = list(dict.fromkeys(player.entrant_id or 0 for player in play.players))
        _write_result(change, play, change.match(play.row.match_id), results[0], sides)


def _write_the_events_results(change: Change, play: StoredPlay, results: Sequence[MatchResult]) -> None:
    if not change.event.matches.filter(status__in=PLAYABLE).exists():
        tables_changed(change)  # the last of a table's points may come after its last match
    written = set(change.event.matches.exclude(result=None).values_list("number", flat=True))
    if new := [result for result in results if result.number not in written]:
        ids = list(change.event.entrants.values_list("id", flat=True))
        matches = {match.number: match for match in change.matches(change.event.matches.all())}
        for result in new:  # one by one, since each may put the sides into the next
            _write_result(change, play, matches[result.number], result, ids)


def _write_a_pods_results(
    change: Change, play: StoredPlay, results: Sequence[MatchResult], stage: int, group: str
) -> None:
    """It reads no other pod, so a move costs the same however many there are."""
    pod = pod_at(change.view(), stage, group)
    if not any(match.state.status in PLAYABLE for match in pod.matches):
        pod_changed(change, stage, group)  # the last of a table's points may come after its last match
    for result in results:
        if not (match := cast(StoredMatch, pod.matches[result.number - 1])).state.result:
            _write_result(change, play, change.match(match.id), result, pod.entrants)


def _write_result(
    change: Change, play: StoredPlay, match: StoredMatch, result: MatchResult, ids: Sequence[int]
) -> None:
    """`ids` lists the entrants as the game counts them."""
    entrants = tuple(EntrantId(ids[side.entrant]) for side in result.sides)
    if set(match.state.occupants) != set(entrants):
        raise RuntimeError(f"the game and the bracket disagree on who plays match {match.number}")
    simulated = not any(player.key for player in play.players)
    outcome = Outcome(entrants, Scoreline.from_play(result), simulated)
    apply_edits(change, {match: replace(match.state, outcome=outcome)})
