"""Puts someone on an event's list, and takes entrants off a draft's."""

from collections.abc import Sequence

from django.db.models import QuerySet

from common.errors import BadInput
from common.phrases import phrase as _
from tournaments.engine.event import LiveStage
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.models import Entrant, Event, LogEntry, Participant
from tournaments.services.change import Change
from tournaments.services.entrants.members import check_nobody_plays_twice
from tournaments.services.entrants.participants import append_participants, append_people, check_entry_list
from tournaments.services.entrants.rows import append_entrant, describe_entrant, store_seeds
from tournaments.services.events.field import check_draft
from tournaments.services.events.setup import checked_entrant
from tournaments.services.games.stand_ins import seed_before_stand_ins
from tournaments.services.leagues.appearances import forget, match_players


def enter(change: Change, new: NewEntrant, stage: LiveStage | None) -> Entrant:
    """Puts them into the event, and into that stage's one table. Any matches are the caller's."""
    return enter_all(change, [new], stage)[0]


def enter_all(change: Change, given: Sequence[NewEntrant], stage: LiveStage | None) -> list[Entrant]:
    """It logs last, so that a caller who rolls a refusal back has nothing else to undo."""
    event, hosting, entered = change.event, change.hosting, {}
    for new in (hosting.admitted(checked_entrant(one, hosting.entrant_kinds)) for one in given):
        check_name_is_free(event, new.name)
        seed_before_stand_ins(entrant := append_entrant(event, new))
        append_participants(entrant, new)
        entered[entrant] = new
    check_list(change)
    check_nobody_plays_twice(event, "members" if entered[entrant].members else "name")
    for group in change.stage_rows[stage.position].groups.all() if stage else ():
        group.entrants.add(*entered)
    match_players(event)
    for entrant, new in entered.items():
        change.log(
            LogEntry.Action.ENTERED, entrant=entrant, subject=entrant.name, after=described(entrant, new)
        )
    return list(entered)


def enter_managers(change: Change, names: Sequence[str]) -> list[Participant]:
    """For a draft. They sit after the others."""
    people = append_people(change.event, list(map(NewParticipant, names)), None)
    check_list(change)
    match_players(change.event)
    for name in names:
        change.log(LogEntry.Action.ENTERED, subject=name, after=_("Manager"))
    return people


def check_list(change: Change) -> None:
    """Refuse a list that the format or the game can't take. A draft's may still be too short."""
    if change.event.status == Event.Status.DRAFT:
        check_draft(change.event, change.host, may_grow=True)
    elif change.host:
        check_entry_list(change.event, change.host)


def drop_entrants(event: Event, going: QuerySet[Entrant]) -> None:
    """For a draft. The others' seeds close up."""
    forget(event.appearances.filter(entrant__in=going))
    going.delete()
    store_seeds({pk: seed for seed, pk in enumerate(event.entrants.values_list("id", flat=True), 1)})


def described(entrant: Entrant, listed: NewEntrant) -> str:
    members = ", ".join(member.name for member in listed.members if entrant.has_members)
    return f"{describe_entrant(entrant)}: {members}" if members else describe_entrant(entrant)


def check_name_is_free(event: Event, name: str) -> None:
    if event.entrants.filter(name_key=name_key(name)).exists():
        raise BadInput({"name": _("This event already has an entrant called “%s”.") % name})
