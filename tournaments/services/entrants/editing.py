"""Adding, renaming and substituting entrants."""

from dataclasses import replace
from typing import Any

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.event import LiveStage
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant
from tournaments.hosts.hosting import OrganiserAction
from tournaments.models import Entrant, Event, LogEntry, Participant, ResultLine, Seat
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.entrants.departures import bring_back
from tournaments.services.entrants.late import find_room, place_latecomer
from tournaments.services.entrants.participants import append_participants, check_entry_list, follow_entrant
from tournaments.services.entrants.rows import append_entrant, as_new_entrant, describe_entrant, entrant_row
from tournaments.services.events.setup import checked_entrant, planned_stages
from tournaments.services.games.play_upkeep import seats_changed
from tournaments.services.games.stand_ins import seed_before_stand_ins
from tournaments.services.leagues.appearances import follow_a_corrected_name, match_players
from tournaments.services.results.advancing import tables_changed
from tournaments.services.results.saving import simulate_if_unmanned
from tournaments.services.scheduling.calendar_entries import follow_a_new_name


def add_entrant(event_id: int, new: NewEntrant, *, by: Actor, confirm: Confirmation = False) -> Entrant:
    """Takes the last seed. After the start only Swiss, a leaderboard or a knockout's bye has room."""
    with changing(event_id, by=by, confirm=confirm) as change:
        change.require(OrganiserAction.EDIT_ENTRANTS)
        room = find_room(change) if change.stages else None
        entrant = enter(change, new, room and room.stage)
        if room:
            place_latecomer(change, entrant, room)
        elif change.format_host is None:
            planned_stages(change.event)  # refuses a field that the format can't take
        return entrant


def enter(change: Change, new: NewEntrant, stage: LiveStage | None) -> Entrant:
    """Puts them into the event, and into that stage's one table. Any matches are the caller's."""
    event, host, new = change.event, change.host, change.hosting.admitted(_checked(change, new))
    _check_name_is_free(event, new.name)
    seed_before_stand_ins(entrant := append_entrant(event, new))
    change.log(
        LogEntry.Action.ENTERED, entrant=entrant, subject=entrant.name, after=describe_entrant(entrant)
    )
    append_participants(entrant, new)
    if host:
        check_entry_list(event, host)
    for group in change.stage_rows[stage.position].groups.all() if stage else ():
        group.entrants.add(entrant)
    match_players(event)
    return entrant


def edit_entrant(event_id: int, entrant_id: int, *, by: Actor, **details: Any) -> Entrant:
    """The same entrant, with a new `name`, `kind`, `rating`, `club` or `members`. Every result stays."""
    with changing(event_id, by=by) as change:
        change.require(OrganiserAction.EDIT_ENTRANTS)
        entrant = change.player(entrant_id)
        _rewrite(change, entrant, replace(as_new_entrant(entrant), **details), LogEntry.Action.ENTRANT_EDITED)
        return entrant


def substitute(
    event_id: int, entrant_id: int, new: NewEntrant, *, by: Actor, confirm: Confirmation = False
) -> Entrant:
    """Someone else takes over the place and its results, which keep a note of who played them."""
    with changing(event_id, by=by, confirm=confirm) as change:
        change.require(OrganiserAction.EDIT_ENTRANTS)
        entrant = change.player(entrant_id)
        change.require(OrganiserAction.SUBSTITUTE)
        if name_key(new.name) != entrant.name_key:
            ResultLine.objects.filter(entrant=entrant, played_by="").update(played_by=entrant.name)
        _rewrite(change, entrant, replace(new, group=entrant.given_group), LogEntry.Action.SUBSTITUTED)
        bring_back(change, entrant)
        return entrant


def _rewrite(change: Change, entrant: Entrant, new: NewEntrant, action: LogEntry.Action) -> None:
    if change.hosting.in_a_chain and Seat.objects.filter(participant__entrant=entrant).exists():
        message = _("%s has been dealt into the game, and stays as they are. They can still withdraw.")
        raise Conflict(message % entrant.name, code="started")
    people, old = change.hosting.people, as_new_entrant(entrant)
    people.check_edit(old, new)
    new, before, was_computer = _checked(change, new), describe_entrant(entrant), entrant.is_computer
    if members := people.members_among(entrant.participants.all()):
        _rename_members(change, entrant, members, people.member_names(old, new, members))
    if replace(new, members=()) == old:
        return
    if name_key(new.name) != entrant.name_key:
        _check_name_is_free(change.event, new.name)
    if new.name != entrant.name:
        follow_a_new_name(change, entrant, is_someone_else=action is LogEntry.Action.SUBSTITUTED)
    entrant_row(change.event, new, number=entrant.number, seed=entrant.seed, row=entrant).save()
    change.log(action, entrant=entrant, subject=entrant.name, before=before, after=describe_entrant(entrant))
    if not members:  # so the entrant's seat is its own
        is_someone_else = action is LogEntry.Action.SUBSTITUTED
        follow_entrant(entrant, is_someone_else=is_someone_else, kind_changed=new.kind != old.kind)
        if change.host:
            check_entry_list(change.event, change.host)
            seats_changed(change, seats__participant__entrant=entrant)
    if action is LogEntry.Action.ENTRANT_EDITED:
        follow_a_corrected_name(entrant, old.name)
    match_players(change.event)
    if entrant.is_computer and not was_computer:
        for match in change.matches_of(entrant.sides.all()):
            sides = Entrant.objects.in_bulk(match.state.entrants)
            simulate_if_unmanned(change, match.id, match.version, match.state, sides)
        tables_changed(change)  # with the last person gone, lots and pairings fall to the workers


def _rename_members(change: Change, party: Entrant, members: list[Participant], names: list[str]) -> None:
    for person, name in zip(members, names, strict=True):
        if person.name != name:
            change.log(
                LogEntry.Action.ENTRANT_EDITED,
                entrant=party,
                subject=party.name,
                before=person.name,
                after=name,
            )
            person.name = name
            person.save()
    match_players(change.event)


def _checked(change: Change, new: NewEntrant) -> NewEntrant:
    return checked_entrant(new, change.hosting.entrant_kinds)


def _check_name_is_free(event: Event, name: str) -> None:
    if event.entrants.filter(name_key=name_key(name)).exists():
        raise BadInput({"name": _("This event already has an entrant called “%s”.") % name})
