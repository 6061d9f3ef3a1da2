"""Creating, editing and deleting events."""

from dataclasses import asdict

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from common.chance import new_seed
from common.errors import BadInput, Conflict
from common.phrases import joined
from common.phrases import phrase as _
from tournaments.engine.respelling import same_people
from tournaments.models import Entrant, Event, EventPack, LogEntry, Role, User
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing
from tournaments.services.entrants.participants import store_participants
from tournaments.services.entrants.rows import PARKED, describe_entrant, entrant_row
from tournaments.services.events.option_wording import describe_format
from tournaments.services.events.setup import Details, Setup, checked_details, checked_setup
from tournaments.services.events.slugs import insert_with_free_slug
from tournaments.services.games.packs import store_event_pack
from tournaments.services.leagues.appearances import (
    drop_unused,
    follow_a_corrected_name,
    forget,
    match_players,
)
from tournaments.services.scheduling import time_zones
from tournaments.services.scheduling.calendar_entries import revise_entries
from tournaments.store.queries import entrants_of, participants_of

_DETAILS = {
    "name": gettext_noop("name"),
    "visibility": gettext_noop("visibility"),
    "time_zone": gettext_noop("time zone"),
}
# How the night is run. A copy of the event keeps these.
HOUSE_RULES = {
    "check_in": gettext_noop("check-in"),
    "players_report": gettext_noop("players report results"),
    "timer_minutes": gettext_noop("minutes in a round"),
    "show_forecast": gettext_noop("forecast"),
}


def create_event(details: Details, setup: Setup, *, by: Actor, owner: User | None = None) -> Event:
    """Make a draft."""
    by.require_creating()
    return store_draft(checked_details(details), checked_setup(setup), new_seed(), by=by, owner=owner)


@transaction.atomic
def store_draft(details: Details, setup: Setup, random_seed: str, *, by: Actor, owner: User | None) -> Event:
    """The details and the setup have been checked."""
    by.require_creating()
    event = insert_with_free_slug(Event, "event", random_seed=random_seed, **asdict(details))
    if owner := owner or by.user:
        event.memberships.create(user=owner, role=Role.OWNER)
    with changing(event.pk, by=by) as change:
        _store_setup(change.event, setup)
        change.log(LogEntry.Action.CREATED, subject=event.name, after=_summary(change.event))
    return change.event


def edit_event(
    event_id: int, details: Details, setup: Setup | None = None, *, by: Actor, keep_clock_times: bool = False
) -> Event:
    """Under a new time zone matches keep their moments, or else their times on the clock."""
    details, setup = checked_details(details), setup and checked_setup(setup)
    with changing(event_id, by=by) as change:
        division = change.event.division
        if division and details.visibility != division.season.league.visibility:
            raise BadInput({"visibility": _("An event is public, unlisted or private as its league is.")})
        if details.name != change.event.name:
            revise_entries(change.event.matches.all())
        if keep_clock_times and details.time_zone != change.event.time_zone:
            time_zones.keep_clock_times(change, change.event.time_zone, details.time_zone)
        for name, value in asdict(details).items():
            _log_edit(change, _(_DETAILS[name]), getattr(change.event, name), value)
            setattr(change.event, name, value)
        if setup:
            _replace_setup(change, setup)
    return change.event


def set_house_rules(event_id: int, *, by: Actor, **rules: bool | int | str | None) -> Event:
    """Any of `HOUSE_RULES`."""
    with changing(event_id, by=by) as change:
        event = change.event
        if rules.get("check_in") and not event.check_in and event.status != Event.Status.DRAFT:
            raise Conflict(_("The event has started, so it is too late for a check-in."), code="started")
        for name, value in rules.items():
            _log_edit(change, _(HOUSE_RULES[name]), _in_words(getattr(event, name)), _in_words(value))
            setattr(event, name, value)
    return change.event


def _in_words(value: bool | int | str | None) -> str:
    return _("On") if value is True else str(value) if value else _("Off")


def delete_event(event_id: int, *, by: Actor) -> None:
    with changing(event_id, by=by, role=Role.OWNER) as change:
        forget(change.event.appearances.all())
        Event.objects.filter(pk=event_id).delete()
        change.announce()


def _replace_setup(change: Change, setup: Setup) -> None:
    event = change.event
    if event.status != Event.Status.DRAFT:
        raise Conflict(_("The event has started, so its format and entrants are fixed."), code="started")
    before = _summary(event)
    seed_before, pack_before = event.random_seed, _pack_of(event)
    players_before = list(event.appearances.values_list("player", flat=True))
    _store_setup(event, setup)
    match_players(event)
    drop_unused(players_before)
    _log_edit(change, _("format and entrants"), before, _summary(event))
    if event.random_seed != seed_before:
        change.log(LogEntry.Action.EDITED, subject=_("random seed"))
    if _pack_of(event) != pack_before:
        change.log(LogEntry.Action.EDITED, subject=_("pack"))


def _pack_of(event: Event) -> object:
    return EventPack.objects.filter(event=event).values("name", "content").first()


def _store_setup(event: Event, setup: Setup) -> None:
    event.format, event.options = setup.format, dict(setup.options)
    if setup.random_seed or event.random_seed_chosen:
        event.random_seed, event.random_seed_chosen = setup.random_seed or new_seed(), bool(setup.random_seed)
    # Those already listed keep their rows, and so their ids and anything noted about them.
    listed = entrants_of(event)
    people = participants_of(event)
    old_names = {row.pk: row.name for row in listed}
    rows = same_people(listed, [new.name for new in setup.entrants])
    entrants = [
        entrant_row(event, new, number=seed, seed=seed, row=row)
        for seed, (new, row) in enumerate(zip(setup.entrants, rows, strict=True), 1)
    ]
    if listed:
        event.entrants.filter(pk__in=old_names.keys() - {entrant.pk for entrant in entrants}).delete()
        event.entrants.update(number=F("number") + PARKED, seed=F("seed") + PARKED)
    for entrant in entrants:
        if entrant.pk:
            entrant.save()
            if entrant.name != old_names[entrant.pk]:
                follow_a_corrected_name(entrant, old_names[entrant.pk], entrant.name)
    Entrant.objects.bulk_create(entrant for entrant in entrants if not entrant.pk)
    if setup.pack:
        store_event_pack(event, setup.pack)
    else:
        EventPack.objects.filter(event=event).delete()
    store_participants(event, setup.entrants, setup.managers, people)


def _summary(event: Event) -> str:
    entrants = entrants_of(event)
    own = {(entrant.pk, entrant.name) for entrant in entrants}
    # Managers, and the entrants' members.
    others = (person for person in participants_of(event) if (person.entrant_id, person.name) not in own)
    names = [*map(describe_entrant, entrants), *(f"{person.name} ({person.kind})" for person in others)]
    return joined(": ", [describe_format(event.format, event.options), ", ".join(names)])


def _log_edit(change: Change, subject: str, before: str, after: str) -> None:
    if before != after:
        change.log(LogEntry.Action.EDITED, subject=subject, before=before, after=after)
