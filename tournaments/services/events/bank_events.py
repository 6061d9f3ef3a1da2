"""Events of made-up teams or bots, played by workers' code, as in `cupboard simulate`."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.limits import MAX_ENTRANTS
from tournaments.engine.new_entrants import NewEntrant
from tournaments.hosts.catalogue import find_format, host_for
from tournaments.hosts.people import bots
from tournaments.models import Entrant, Event
from tournaments.services.actors import COMMAND_LINE
from tournaments.services.events.drawing import start_event
from tournaments.services.events.editing import create_event
from tournaments.services.events.finishing import finish_now
from tournaments.services.events.setup import Details, Setup
from tournaments.services.jobs.running import run_pending_jobs

_PLACES = "Amber Birch Cobalt Dune Ember Fern Gorse Heath Ivy Juniper Kite Linden Marsh Nettle Oak Pike Quay"
_CLUBS = "Rovers United Athletic City Wanderers Town Albion"
_BEST_RATING, _WORST_RATING = 1800, 1400


def made_up_teams(size: int, kind: str = Entrant.Kind.BANK) -> list[NewEntrant]:
    """Ratings fall evenly from the top seed to the last."""
    check_field_size(size)
    places, clubs = _PLACES.split(), _CLUBS.split()
    teams = []
    for index in range(size):
        # The lists' lengths share no factor, so every pairing comes up before any repeats.
        lap = index // (len(places) * len(clubs))
        name = f"{places[index % len(places)]} {clubs[index % len(clubs)]}" + (f" {lap + 1}" if lap else "")
        rating = round(_BEST_RATING - (_BEST_RATING - _WORST_RATING) * index / (size - 1))
        teams.append(NewEntrant(name, kind, rating=rating))
    return teams


def simulate_event(
    format_name: str, size: int, options: Mapping[str, Any], random_seed: str = "", name: str = ""
) -> Event:
    name = name or _("%s (simulated)") % _(find_format(format_name).title)
    if host := host_for(format_name, options):
        if not 0 < size <= MAX_ENTRANTS:
            raise BadInput({"players": _("%d is not a number of players that a game takes.") % size})
        entrants, managers = host.people.in_one_game(bots(size), _("The bots"))
        setup = Setup(format_name, entrants, {**options, "mode": "online"}, random_seed, managers)
    else:
        setup = Setup(format_name, made_up_teams(size), options, random_seed)
    event = start_event(create_event(Details(name), setup, by=COMMAND_LINE).pk, by=COMMAND_LINE)
    run_pending_jobs(event.pk)
    if any(stage.live.kind.never_ends for stage in event.stages.all()):
        finish_now(event.pk, by=COMMAND_LINE)
    event.refresh_from_db()
    return event
