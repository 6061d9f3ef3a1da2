"""Changes an event's options, also after the start."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from common.errors import BadInput, Conflict
from common.options import without_nulls
from common.phrases import phrase as _
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import game_in, host_for
from tournaments.hosts.hosting import ORDINARY
from tournaments.models import Entrant, Event, EventPack, LogEntry, Participant
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.entrants.participants import check_entry_list
from tournaments.services.events.field import check_draft, check_suits_a_game, is_gathering
from tournaments.services.events.moving_stages import link_positions
from tournaments.services.events.option_wording import changed_rules, describe_format, stages_side_by_side
from tournaments.services.events.replanning import plans_for, replan
from tournaments.services.games.packs import NamedPack, store_event_pack
from tournaments.services.games.stand_ins import players_of
from tournaments.services.leagues.division_event import (
    check_opens_with_one_table,
    format_for,
    is_a_divisions_table,
)
from tournaments.services.pairing.rounds import follow_the_field
from tournaments.services.sign_ups.following import keeping_sign_ups


@transaction.atomic
def change_options(
    event_id: int, changed: Mapping[str, Any], *, by: Actor, confirm: Confirmation = False
) -> Event:
    """The other options stay. One that is None goes back to its default."""
    with changing(event_id, by=by) as change:  # which keeps it locked
        options = {**change.event.options, **changed}
    return mend_options(event_id, options, by=by, confirm=confirm)


def mend_options(
    event_id: int, options: Mapping[str, Any], *, by: Actor, confirm: Confirmation = False
) -> Event:
    """These take the place of all its options. No result is lost without a confirmation."""
    with changing(event_id, by=by, confirm=confirm) as change:
        event, old, options = change.event, change.event.options, without_nulls(options)
        # A division becomes a chain by gaining play-offs.
        old_format, format_name = (
            event.format,
            format_for(options) if is_a_divisions_table(event) else event.format,
        )
        if options == without_nulls(old):
            return event
        host = _host_under(change, format_name, options)
        if event.status == Event.Status.DRAFT:
            may_grow = is_gathering(event)
            with keeping_sign_ups(change):
                _take_options(change, format_name, options, host)
                check_draft(event, host, may_grow=may_grow)
        elif _is_played_throughout(change.host) and (
            change.format_host or _choices(host) != _choices(change.host)
        ):
            raise Conflict(_("The game has started, so its options are fixed."), code="started")
        else:
            _mend(change, format_name, options, host)
        rules = (
            list(changed_rules(format_name, old, options))
            if format_name == old_format
            else [(_("Format"), describe_format(old_format, old), describe_format(format_name, options))]
        )
        # Options can differ and mean the same, and a change that logs nothing isn't stored.
        for rule, before, after in rules or [(_("options"), "", "")]:
            change.log(LogEntry.Action.EDITED, subject=rule, before=before, after=after)
    return event


def _is_played_throughout(host: AnyHost | None) -> bool:
    return host is not None and not host.in_a_chain


def _choices(host: AnyHost | None) -> object:
    return host and (host.game, host.options)


def _host_under(change: Change, format_name: str, options: Mapping[str, Any]) -> AnyHost | None:
    """A chain's game may be added, removed or exchanged. A new one has its house pack."""
    old = change.host
    if game_in(format_name, options) == (old.game.name if old else ""):
        return host_for(format_name, options, old.pack if old else None)
    host = host_for(format_name, options)
    if _is_played_throughout(old) or _is_played_throughout(host):
        raise BadInput({"options.game": _("To change the game, edit the draft's settings in the admin.")})
    if host and is_a_divisions_table(change.event):
        raise BadInput({"options.stages": _("A division’s stages can't gain a tabletop game.")})
    return host


def _take_options(change: Change, format_name: str, options: Mapping[str, Any], host: AnyHost | None) -> None:
    event, old = change.event, change.host
    event.format, event.options, change.host = format_name, dict(options), host
    if (host and host.game) != (old and old.game):
        _check_suits_the_field(change)
        EventPack.objects.filter(event=event).delete()
        if host:
            store_event_pack(event, NamedPack("", host.pack))
    if host and change.stages:
        check_entry_list(event, host)
    if change.stages and change.hosting.mode.leavers_forfeit != (old or ORDINARY).mode.leavers_forfeit:
        people = event.participants.filter(entrant__kind=Entrant.Kind.HUMAN)
        people.update(kind=Participant.Kind.HUMAN)
        if not change.hosting.mode.leavers_forfeit:  # so bots play on for them
            people.exclude(entrant__departure="").update(kind=Participant.Kind.BOT)


def _check_suits_the_field(change: Change) -> None:
    for entrant in players_of(change.event):
        if entrant.kind not in change.hosting.entrant_kinds:
            message = _("“%(name)s” is of the kind “%(kind)s”, which those stages don't take.")
            raise BadInput({"options.stages": message % {"name": entrant.name, "kind": entrant.kind}})
        if entrant.has_members and change.host:
            message = _("“%s” lists its members, but a game seats one person for each entrant.")
            raise BadInput({"options.stages": message % entrant.name})
        if entrant.pinned_table and change.host:
            message = _("“%s” is pinned to a table, but a game’s tiles say who sits where.")
            raise BadInput({"options.stages": message % entrant.name})


def _mend(change: Change, format_name: str, new: Mapping[str, Any], host: AnyHost | None) -> None:
    old, before, deals_again = (
        change.event.options,
        plans_for(change),
        _choices(host) != _choices(change.host),
    )
    _take_options(change, format_name, new, host)
    after = plans_for(change)
    if not change.format_host:
        check_suits_a_game(host, after)
    if is_a_divisions_table(change.event):
        check_opens_with_one_table(new, after)
    # The usual number of rounds depends on the field, which may have grown since they were counted.
    stages: list[Any] = stages_side_by_side(old, new) or [({"options": old}, {"options": new})]
    listed = zip(link_positions(after), stages, strict=False)
    recounted = {at for at, (was, stage) in listed if _rounds_asked(was) != _rounds_asked(stage)}
    replan(change, before, after, recounted=recounted, deals_again=deals_again)
    if {plan.rules.seating for plan in after} - {None, *(plan.rules.seating for plan in before)}:
        follow_the_field(change, afresh=True)


def _rounds_asked(stage: Mapping[str, Any] | None) -> object:
    return ((stage or {}).get("options") or {}).get("rounds")
