"""Begins refereed games. Where each match is one, it keeps them in step with the matches."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.utils.translation import gettext as _

from common.chance import Chance
from common.errors import Conflict
from common.options import Options
from games.core.game import REFEREE
from games.core.sitting import Sitting
from tournaments.engine.limits import MAX_MATCHES
from tournaments.engine.matches import PLAYABLE
from tournaments.hosts.base import AnyHost, HostedEvent
from tournaments.hosts.format_host import AnyFormatHost
from tournaments.models import Match, Participant, Play, Seat, Side
from tournaments.services.change import Change
from tournaments.services.games.play_upkeep import carry_on, make, record, store_moves
from tournaments.services.games.stored_facts import store_facts
from tournaments.services.pairing.planned_matches import add_matches
from tournaments.services.scheduling.planning import fit_in
from tournaments.store.matches import StoredMatch
from tournaments.store.plays import StoredPlay, read_hosted_pod, read_play


def deal_a_game(change: Change, host: AnyFormatHost, hosted: HostedEvent, key: str = "") -> None:
    """Deal a game that is the whole event, or with a key one pod of it."""
    chance = Chance(change.secret_seed(), "deal", *([key] if key else []))
    store_facts(host.opening_facts(hosted, chance), hosted.stage)
    for players in host.mode.opening_plays(hosted.participants):
        gone = {entrant.pk for entrant in hosted.entrants if entrant.departure}
        _begin(change, host, Play(key=key), players, host.game_options(hosted, None), gone)


def deal_pods(change: Change, stages: Collection[int]) -> None:
    """Deal the games of those stages, by position, whose players have just become known or changed."""
    for stage in (change.stages[at] for at in stages if change.stages[at].kind.holds_pods):
        assert change.format_host
        if change.event.plays.filter(key__startswith=Play.key_of_pod(stage.position, "")).exists():
            message = _("That would change the players or seats of “%s”, which Cupboard has already dealt.")
            raise Conflict(message % stage.name, code="started")
        for pod in change.view().pods(stage):
            key = Play.key_of_pod(stage.position, pod.group)
            deal_a_game(change, change.format_host, read_hosted_pod(change.event, pod), key)


def deal_matches(change: Change) -> None:
    """Looks only at what the change has touched so far. A closed event's games wait to be resumed."""
    host = change.host
    if host is None or change.event.closed or not change.due_a_game:
        return
    _add_further_matches(change, host)
    touched, due_a_game, change.touched, change.due_a_game = change.touched, change.due_a_game, set(), set()
    if host.mode.deals_each_match:
        retire_plays(change, _outdated(change, touched))
        _begin_each(change, host, _due(change, due_a_game))


def _add_further_matches(change: Change, host: AnyHost) -> None:
    if plans := host.further_matches(lambda: change.hosted_event(change.due_a_game)):
        room = max(0, MAX_MATCHES - change.event.matches.count())
        add_matches(change, change.stages[0], plans[:room])
        fit_in(change)


def _outdated(change: Change, touched: Collection[int]) -> list[int]:
    """The matches whose games no longer stand for them."""
    seats = Seat.objects.filter(play__match__in=touched).exclude(play__status=Play.Status.RETIRED)
    sides: dict[tuple[int, str], list[int]] = defaultdict(list)
    for match_id, status, entrant in seats.values_list("play__match", "play__status", "participant__entrant"):
        sides[match_id, status].append(entrant)
    states = {m.id: m.state for m in change.matches(Match.objects.filter(pk__in={pk for pk, _ in sides}))}
    return [
        pk
        for (pk, status), seated in sides.items()
        if set(seated) != set(states[pk].entrants)
        or not (states[pk].status in PLAYABLE if status == Play.Status.LIVE else states[pk].result)
    ]


def retire_plays(change: Change, matches: Iterable[int]) -> None:
    plays = Play.objects.filter(match__in=matches)
    for pk in plays.filter(status=Play.Status.LIVE).values_list("id", flat=True):
        play = read_play(change.event, pk=pk)
        assert play
        play.row.status = Play.Status.RETIRED
        carry_on(change, play)
    plays.filter(status=Play.Status.OVER).update(status=Play.Status.RETIRED)


def _due(change: Change, entrants: Collection[int]) -> list[StoredMatch]:
    """Everyone plays their matches in order, and one at a time."""
    matches = change.matches(Match.objects.filter(pk__in=set(_next_matches(entrants).values())))
    everyone = {entrant for match in matches for entrant in match.state.entrants}
    next_up = _next_matches(everyone)
    seated = Seat.objects.filter(participant__entrant__in=everyone, play__status=Play.Status.LIVE)
    busy = set(seated.values_list("participant__entrant", flat=True))
    return [
        match
        for match in matches
        if all(next_up[entrant] == match.id and entrant not in busy for entrant in match.state.entrants)
    ]


def _next_matches(entrants: Collection[int]) -> dict[int, int]:
    sides = Side.objects.filter(entrant__in=entrants, match__status__in=PLAYABLE)
    return dict(sides.order_by("-match__number").values_list("entrant", "match"))


def _begin_each(change: Change, host: AnyHost, matches: Sequence[StoredMatch]) -> None:
    if not matches:
        return
    hosted = change.hosted_event({entrant for match in matches for entrant in match.state.entrants})
    numbers = {entrant.pk: entrant.number for entrant in hosted.entrants}
    earlier = Counter(Play.objects.filter(match__in=[m.id for m in matches]).values_list("match", flat=True))
    for match in matches:
        key = (match.plan.key, *(numbers[entrant] for entrant in match.state.entrants), earlier[match.id])
        row = Play(match_id=match.id, key=" ".join(map(str, key)))
        _begin(change, host, row, hosted.people_in(match), host.game_options(hosted, match))


def _begin(
    change: Change,
    host: AnyHost,
    row: Play,
    players: Sequence[Participant],
    options: Options,
    gone: Collection[int] = (),
) -> None:
    names, seed = [player.name for player in players], row.seed_from(change.secret_seed())
    sitting = Sitting.begin(host.game, options, host.pack, names, seed)
    row.event, row.game, row.options = change.event, host.game.name, options.model_dump(mode="json")
    row.state, row.state_version = {}, 0
    row.save()
    Seat.objects.bulk_create(
        Seat(play=row, position=position, participant=player) for position, player in enumerate(players)
    )
    play = StoredPlay(row, change.event, list(players), sitting)
    moves = [record(play, [_("The game is set up.")])]
    for seat in (seat for seat, player in enumerate(players) if player.entrant_id in gone):
        moves.append(make(play, REFEREE, sitting.departure(seat, gone=True)))
    store_moves(change, play, moves)
