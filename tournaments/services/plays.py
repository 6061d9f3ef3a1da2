"""Refereed games: the deal, people's moves, and those that workers make for bots and the referee."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.errors import Conflict
from games.core.game import REFEREE, Action, MatchResult
from games.core.sitting import Sitting
from tournaments.board.plays import StoredPlay, read_play
from tournaments.board.seats import participant_with
from tournaments.board.snapshot import snapshot
from tournaments.engine.paths import EntrantId
from tournaments.engine.resolver import PLAYABLE, Outcome
from tournaments.engine.scores import Line, Scoreline
from tournaments.hosts.base import AnyHost
from tournaments.models import Entrant, Event, Job, Move, Participant, Play, Seat
from tournaments.services.actors import Actor
from tournaments.services.advancing import apply_edits, tables_changed
from tournaments.services.change import Change, changing
from tournaments.services.errors import NotFound, Stale

_MOVES_PER_JOB = 60  # then other events' jobs get a turn


def begin_play(change: Change, host: AnyHost) -> None:
    event, situation, game = change.event, change.situation(), host.game
    players, options = list(situation.participants), host.game_options(situation)
    sitting = Sitting.begin(game, options, host.pack, [player.name for player in players], event.random_seed)
    row = Play.objects.create(
        event=event, game=game.name, options=options.model_dump(mode="json"), state={}, state_version=0
    )
    Seat.objects.bulk_create(
        Seat(play=row, position=position, participant=player) for position, player in enumerate(players)
    )
    play = StoredPlay(row, event, players, sitting)
    _store(change, play, [_record(play, [_("The game is set up.")])])


def make_move(key: str, action: Action, *, seen_version: int) -> None:
    """Whoever has the key may move."""
    if (person := participant_with(key)) is None:
        raise NotFound
    with changing(person.event_id, by=Actor.in_seat(person)) as change:
        play = _play_open_to(change, key)
        seat = [player.key for player in play.players].index(key)
        if play.players[seat].version != seen_version:
            raise Stale(_("Your moves have changed since you saw them. Look again."))
        if play.time_is_up:
            raise Conflict(_("Time is up."), code="time_up")
        listed = play.sitting.listed(seat, {name: part for name, part in action.items() if name != "move"})
        _store(change, play, [_make(play, seat, listed)])


def _play_open_to(change: Change, key: str) -> StoredPlay:
    person = change.event.participants.filter(key=key).first()
    if person is None:  # revoked while this waited for the lock
        raise NotFound
    if change.event.status == Event.Status.DRAFT:
        raise Conflict(_("The game hasn't started yet."), code="not_started")
    if change.event.status == Event.Status.FINISHED:
        raise Conflict(_("The game is over."), code="finished")
    if person.is_bot:
        raise Conflict(_("A bot is playing for you. Ask the organiser for your seat back."), code="bot_plays")
    if (play := read_play(change.event)) is None:
        raise Conflict(_("This game is played at the table, so it takes no moves."), code="not_refereed")
    return play


def prepare_automatic_moves(event_id: int) -> Callable[[Change], None]:
    with snapshot():
        event = Event.objects.filter(pk=event_id, closed=False).first()
        play = read_play(event) if event else None
    if play is None:
        return lambda change: None
    started_from, moves = _position(play), list[Move]()
    while len(moves) < _MOVES_PER_JOB:
        if (move := play.sitting.automatic_move(play.bots, time_is_up=play.time_is_up)) is None:
            break
        moves.append(_make(play, *move))
    return partial(_store_unless_overtaken, play=play, moves=moves, started_from=started_from)


def _position(play: StoredPlay) -> object:
    return play.move_count, play.bots, play.event.closed, play.event.random_seed


def _store_unless_overtaken(
    change: Change, play: StoredPlay, moves: list[Move], started_from: object
) -> None:
    current = read_play(change.event)
    assert current
    if moves and _position(current) == started_from:
        _store(change, replace(current, sitting=play.sitting), moves)
    elif moves:
        _wake_workers(change, current)


def seats_changed(change: Change) -> None:
    """After a seat changes hands, or the event is closed or reopened. A stopped clock starts afresh."""
    if play := read_play(change.event):
        _carry_on(change, play)


def note_departure(change: Change, entrant: Entrant) -> None:
    play = read_play(change.event)
    assert play
    seats = (seat for seat, player in enumerate(play.players) if player.entrant_id == entrant.pk)
    gone = bool(entrant.departure)
    _store(change, play, [_make(play, REFEREE, play.sitting.departure(seat, gone=gone)) for seat in seats])


def _make(play: StoredPlay, seat: int, action: Action) -> Move:
    move = _record(play, play.sitting.move(seat, action))
    move.seat, move.action, move.by_bot = seat, action, seat != REFEREE and seat in play.bots
    return move


def _record(play: StoredPlay, account: Sequence[str]) -> Move:
    return Move(
        play_id=play.row.pk,
        number=play.move_count,
        seed_number=len(play.event.earlier_seeds),
        account=account,
        packed_view=Move.packed(play.sitting.game.view(play.sitting.state, None)),
    )


def _store(change: Change, play: StoredPlay, moves: Sequence[Move]) -> None:
    game, state = play.sitting.game, play.sitting.state
    Move.objects.bulk_create(moves)
    change.moved = True
    play.row.state, play.row.state_version = game.save(state), game.state_version
    play.row.save()
    if not change.event.matches.filter(status__in=PLAYABLE).exists():
        tables_changed(change)  # the last of a table's points may come after its last match
    _write_results(change, game.results(state), simulated=not any(player.key for player in play.players))
    _carry_on(change, play)


def _write_results(change: Change, results: Sequence[MatchResult], *, simulated: bool) -> None:
    written = set(change.event.matches.exclude(result=None).values_list("number", flat=True))
    if not (new := [result for result in results if result.number not in written]):
        return
    ids = [EntrantId(pk) for pk in change.event.entrants.values_list("id", flat=True)]
    matches = {match.number: match for match in change.matches(change.event.matches.all())}
    for result in new:  # one by one, since each may put the sides into the next
        match, entrants = matches[result.number], tuple(ids[side.entrant] for side in result.sides)
        if set(match.state.occupants) != set(entrants):
            raise RuntimeError(f"the game and the bracket disagree on who plays match {match.number}")
        lines = (Line(s.score, s.penalties, place=s.place, details=s.details) for s in result.sides)
        outcome = Outcome(entrants, Scoreline(tuple(lines), account=result.account), simulated)
        apply_edits(change, {match: replace(match.state, outcome=outcome)})


def _carry_on(change: Change, play: StoredPlay) -> None:
    _set_the_clock(change, play)
    play.row.save(update_fields=["timer_key", "deadline"])
    _raise_versions(play)
    _wake_workers(change, play)


def _set_the_clock(change: Change, play: StoredPlay) -> None:
    row = play.row
    timer = None if change.event.closed else play.sitting.game.deadline(play.sitting.state)
    if timer is None:
        row.timer_key, row.deadline = "", None
    elif timer.key != row.timer_key:
        row.timer_key, row.deadline = timer.key, timezone.now() + timedelta(seconds=timer.seconds)
        change.enqueue(Job.Kind.PLAY, due_at=row.deadline)


def _raise_versions(play: StoredPlay) -> None:
    changed = []
    for seat, player in enumerate(play.players):
        offered = play.offered(seat)
        digest = hashlib.sha256(json.dumps(offered, sort_keys=True).encode()).hexdigest() if offered else ""
        if digest != player.actions_digest:
            player.version, player.actions_digest = player.version + 1, digest
            changed.append(player)
    Participant.objects.bulk_update(changed, ["version", "actions_digest"])


def _wake_workers(change: Change, play: StoredPlay) -> None:
    next_up = play.sitting.automatic_seat(play.bots, time_is_up=play.time_is_up)
    if next_up is not None and not change.event.closed:
        change.enqueue(Job.Kind.PLAY)
