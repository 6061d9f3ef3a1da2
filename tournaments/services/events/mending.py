"""Changes an event's options, also after the start."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from common.errors import BadInput, Conflict
from common.options import without_nulls
from common.phrases import phrase as _
from tournaments.hosts.catalogue import host_for
from tournaments.models import Event, LogEntry
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.entrants.participants import check_entry_list
from tournaments.services.events.option_wording import changed_rules, describe_format, stages_side_by_side
from tournaments.services.events.replanning import plans_for, replan
from tournaments.services.events.setup import check_suits_a_game, planned_stages
from tournaments.services.leagues.division_event import (
    check_opens_with_one_table,
    format_for,
    is_a_divisions_table,
)
from tournaments.services.pairing.rounds import follow_the_field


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
        host = host_for(format_name, options, change.host.pack if change.host else None)
        if options == without_nulls(old):
            return event
        if (host and host.game) != (change.host and change.host.game):
            raise BadInput({"options.game": _("To change the game, edit the draft's settings in the admin.")})
        if event.status == Event.Status.DRAFT:
            event.format, event.options = format_name, dict(options)
            if host:
                check_entry_list(event, host)
            if not change.format_host:
                check_suits_a_game(host, planned_stages(event))
        elif change.format_host or (host and change.host and host.options != change.host.options):
            raise Conflict(_("The game has started, so its options are fixed."), code="started")
        else:
            _mend(change, old, dict(options), format_name)
        rules = (
            list(changed_rules(format_name, old, options))
            if format_name == old_format
            else [(_("Format"), describe_format(old_format, old), describe_format(format_name, options))]
        )
        # Options can differ and mean the same, and a change that logs nothing isn't stored.
        for rule, before, after in rules or [(_("options"), "", "")]:
            change.log(LogEntry.Action.EDITED, subject=rule, before=before, after=after)
    return event


def _mend(change: Change, old: Mapping[str, Any], new: dict[str, Any], format_name: str) -> None:
    before = plans_for(change, old)
    change.event.format, change.event.options = format_name, new
    check_suits_a_game(change.host, after := plans_for(change, new))
    if is_a_divisions_table(change.event):
        check_opens_with_one_table(new, after)
    # The usual number of rounds depends on the field, which may have grown since they were counted.
    stages: list[Any] = stages_side_by_side(old, new) or [({"options": old}, {"options": new})]
    recounted = {at for at, (was, stage) in enumerate(stages) if _rounds_asked(was) != _rounds_asked(stage)}
    replan(change, before, after, recounted=recounted)
    if {plan.rules.seating for plan in after} - {None, *(plan.rules.seating for plan in before)}:
        follow_the_field(change, afresh=True)


def _rounds_asked(stage: Mapping[str, Any] | None) -> object:
    return ((stage or {}).get("options") or {}).get("rounds")
