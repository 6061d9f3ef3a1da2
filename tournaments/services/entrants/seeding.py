"""Gives one entrant a seed, as they enter or are edited. Those in between move by one."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant
from tournaments.models import Entrant
from tournaments.services.actors import Actor
from tournaments.services.change import Confirmation
from tournaments.services.entrants.editing import add_entrant, edit_entrant
from tournaments.services.entrants.reseeding import reseed
from tournaments.services.events.setup import checked_entrant
from tournaments.services.games.stand_ins import players_of
from tournaments.services.leagues.change import changing_league, division_of
from tournaments.services.leagues.joining import join_division


@transaction.atomic
def add_at_seed(
    event_id: int, new: NewEntrant, seed: int | None, *, by: Actor, confirm: Confirmation = False
) -> Entrant:
    return _move(add_entrant(event_id, new, by=by, confirm=confirm), seed, by, confirm)


@transaction.atomic
def edit_with_seed(
    event_id: int,
    entrant_id: int,
    *,
    by: Actor,
    seed: int | None = None,
    confirm: Confirmation = False,
    **details: Any,
) -> Entrant:
    return _move(edit_entrant(event_id, entrant_id, by=by, **details), seed, by, confirm)


def join_at_seed(
    league_id: int, division_id: int, new: NewEntrant, seed: int | None, *, by: Actor, confirm: Confirmation
) -> None:
    with changing_league(league_id, by=by) as league:
        join_division(league_id, division_id, new, by=by)
        if seed is not None:
            division = division_of(league, division_id)
            if division.kind == division.Kind.SERIES:
                raise BadInput({"seed": _("A series has no seeds. Each of its events has its own.")})
            key = name_key(checked_entrant(new).name)
            _move(Entrant.objects.get(event__division=division, name_key=key), seed, by, confirm)


def _move(entrant: Entrant, seed: int | None, by: Actor, confirm: Confirmation) -> Entrant:
    if seed is None or seed == entrant.seed:
        return entrant
    others = players_of(entrant.event).exclude(pk=entrant.pk).order_by("seed")
    order = list(others.values_list("id", flat=True))
    if not 1 <= seed <= len(order) + 1:
        raise BadInput({"seed": _("Give a seed from 1 to %d.") % (len(order) + 1)})
    order.insert(seed - 1, entrant.pk)
    reseed(entrant.event_id, order, by=by, confirm=confirm)
    entrant.refresh_from_db()
    return entrant
