"""Asks for a worker to play a match."""

from django.utils.translation import gettext as _

from common.errors import BadInput, Conflict
from tournaments.engine.matches import PLAYABLE
from tournaments.models import Entrant, Job, Match, Side
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing, changing_from_seat, event_of_match
from tournaments.services.errors import NotFound
from tournaments.services.results.recording import check_playable


def request_simulation(match_id: int, lineup: object = None, *, by: Actor) -> None:
    with changing(event_of_match(match_id), by=by) as change:
        _request(change, match_id, lineup)


def request_simulation_from_seat(key: str, match_id: int, lineup: object) -> None:
    """A player may have a worker play their own match against the stand-in."""
    with changing_from_seat(key) as (change, person):
        own = Match.objects.filter(sides__entrant__participants=person)
        if not own.filter(pk=match_id).exists():
            raise NotFound
        if own.filter(status__in=PLAYABLE).values_list("id", flat=True).first() != match_id:
            raise Conflict(_("That isn't your next match."), code="not_playable")
        if not Side.objects.filter(match=match_id, entrant__kind=Entrant.Kind.AUTOMA).exists():
            raise Conflict(_("A worker plays only the stand-in's matches."), code="not_in_this_game")
        _request(change, match_id, lineup)


def _request(change: Change, match_id: int, lineup: object) -> None:
    change.require_typed_results(match := change.match(match_id))
    check_playable(match)
    if host := change.host_in(match.stage):
        lineup = host.read_lineup(change.hosted_event(match.state.entrants), match, lineup)
    elif lineup is not None:
        raise BadInput({"lineup": _("Only a tabletop game takes a line-up.")})
    change.enqueue(Job.Kind.SIMULATE, match=match.id, version=match.version, lineup=lineup)
