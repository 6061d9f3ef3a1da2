"""What an organiser asks for when making an event, and the checks on it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from functools import cache, partial
from typing import Any, Self, TypeVar
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from common.errors import BadInput
from common.options import without_nulls
from tournaments.engine.clock import moment_of
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.limits import MAX_GROUP_NAME_LENGTH, MAX_NAME_LENGTH, MAX_RATING, MAX_REQUEST_FAULTS
from tournaments.engine.names import checked_text, name_key, tidy_group
from tournaments.engine.new_entrants import NewEntrant, NewParticipant, name_after
from tournaments.engine.titles import checked_fide_id, checked_title
from tournaments.hosts.catalogue import host_for
from tournaments.hosts.hosting import ORDINARY
from tournaments.hosts.people import EntryList
from tournaments.models import Entrant, Event, League, Participant
from tournaments.services.events.announcing import checked_colour, checked_description, checked_language
from tournaments.services.events.field import check_field, placeholders, shortfall
from tournaments.services.games.packs import NamedPack


@dataclass(frozen=True, slots=True)
class Details:
    """What can still be changed once an event has started. Each is a column of an event and of a league."""

    name: str
    visibility: str = Event.Visibility.PUBLIC
    time_zone: str = "UTC"
    starts_at: datetime | None = None  # with no offset, it is in the time zone
    location: str = ""
    description: str = ""
    colour: str = ""
    language: str = ""

    @classmethod
    def of(cls, row: Event | League) -> Self:
        return cls(**{name: getattr(row, name) for name in DETAILS})


DETAILS = tuple(one.name for one in fields(Details))


@dataclass(frozen=True, slots=True)
class Setup:
    """What the draw is made from."""

    format: str
    entrants: Sequence[NewEntrant]  # in seed order
    options: Mapping[str, Any] = field(default_factory=dict)
    random_seed: str = ""
    managers: Sequence[NewParticipant] = ()
    pack: NamedPack | None = None  # by default, a game's house pack
    may_grow: bool = False  # more are expected, so there may be too few for a draw. So there may with none


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def checked_details(details: Details) -> Details:
    if details.time_zone not in time_zones():
        message = _("%r is not a time zone. Use a name such as Europe/Berlin.")
        raise BadInput({"time_zone": message % details.time_zone})
    if details.visibility not in Event.Visibility.values:
        raise BadInput({"visibility": _("Choose public, unlisted or private.")})
    starts_at = details.starts_at and moment_of(details.starts_at, details.time_zone, "starts_at")
    return replace(
        details,
        name=checked_text("name", details.name, longest=MAX_NAME_LENGTH),
        starts_at=starts_at and starts_at.replace(microsecond=0),  # as the board shows it
        location=checked_text("location", details.location, longest=MAX_NAME_LENGTH, required=False),
        description=checked_description(details.description),
        colour=checked_colour(details.colour.strip()),
        language=checked_language(details.language.strip()),
    )


def checked_setup(setup: Setup, *, is_drawn_at_once: bool = False) -> Setup:
    """Return it tidied, or refuse now whatever a later draw would refuse."""
    host = host_for(setup.format, setup.options, setup.pack and setup.pack.pack)
    hosting, entrants = host or ORDINARY, setup.entrants
    hosting.people.check_managers(setup.managers)
    try:
        for entrant in entrants:
            hosting.people.check_members(entrant)
    except BadInput as refusal:
        raise BadInput({"entrants": refusal.messages}) from refusal
    managers = _all_checked(setup.managers, _checked_person, "managers", _("Manager"))
    listed = EntryList([_tidied(entrant) for entrant in entrants], managers)
    may_grow = setup.may_grow or not (entrants or managers or is_drawn_at_once)
    to_come = placeholders(shortfall(host, setup.format, setup.options, listed) if may_grow else 0)
    if host:
        absent = {one.name for one in to_come}
        filled_in = host.entry_list(*hosting.people.joined_by(listed, to_come))
        entrants = [one for one in filled_in.entrants if one.name not in absent]
        managers = [one for one in filled_in.participants if one.name not in absent]
        setup = replace(setup, managers=managers, pack=setup.pack or NamedPack("", host.pack))
    if not (hosting.is_a_format or may_grow):
        check_field_size(len(entrants))
    entrants = _all_checked(
        entrants, partial(checked_entrant, kinds=hosting.entrant_kinds), "entrants", _("Entrant")
    )
    hosting.people.check_field(entrants, "entrants")
    if not (hosting.is_a_format or is_drawn_at_once or may_grow):
        check_field(host, setup.format, setup.options, EntryList(entrants))
    random_seed = checked_text("random_seed", setup.random_seed, longest=MAX_NAME_LENGTH, required=False)
    return replace(setup, entrants=entrants, options=without_nulls(setup.options), random_seed=random_seed)


def _tidied(entrant: NewEntrant) -> NewEntrant:
    return replace(entrant, group=tidy_group(entrant.group))


def _checked_person(person: NewParticipant) -> NewParticipant:
    if person.kind not in Participant.Kind.values:
        raise BadInput({"kind": _("A player is human or bot, not %r.") % person.kind})
    return replace(person, name=checked_text("name", person.name, longest=MAX_NAME_LENGTH))


def checked_entrant(entrant: NewEntrant, kinds: Collection[str] = Entrant.PLAIN_KINDS) -> NewEntrant:
    if entrant.kind not in kinds:
        message = _("%(kind)r is not a kind of entrant. Choose from %(known)s.")
        raise BadInput({"kind": message % {"kind": entrant.kind, "known": ", ".join(kinds)}})
    if entrant.rating is not None and not 0 <= entrant.rating <= MAX_RATING:
        message = _("%(rating)g is not between 0 and %(most)d.")
        raise BadInput({"rating": message % {"rating": entrant.rating, "most": MAX_RATING}})
    members = tuple(_all_checked(entrant.members, _checked_person, "members", _("Member")))
    if not (name := entrant.name.strip()):
        name = name_after(member.name for member in members)
        if len(name) > MAX_NAME_LENGTH:
            raise BadInput({"name": _("The members’ names are too long to call it by. Give it a name.")})
    return replace(
        entrant,
        name=checked_text("name", name, longest=MAX_NAME_LENGTH),
        group=checked_text("group", tidy_group(entrant.group), longest=MAX_GROUP_NAME_LENGTH, required=False),
        club=checked_text("club", entrant.club, longest=MAX_NAME_LENGTH, required=False),
        title=checked_title(entrant.title),
        fide_id=checked_fide_id(entrant.fide_id),
        members=members,
    )


_Named = TypeVar("_Named", NewEntrant, NewParticipant)


def _all_checked(
    given: Sequence[_Named], check: Callable[[_Named], _Named], field_name: str, title: str
) -> Sequence[_Named]:
    checked: list[_Named] = []
    faults: list[str] = []
    first_with_name: dict[str, int] = {}
    for number, one in enumerate(given, 1):
        if len(faults) == MAX_REQUEST_FAULTS:
            faults.append(_("The rest haven't been checked."))
            break
        try:
            checked.append(check(one))
        except BadInput as refusal:
            faults.append(f"{title} {number}, {refusal.detail}")
            continue
        first = first_with_name.setdefault(name_key(checked[-1].name), number)
        if first != number:
            message = _("%(title)s %(number)d, “%(name)s”, has the same name as number %(first)d.")
            faults.append(
                message % {"title": title, "number": number, "name": checked[-1].name, "first": first}
            )
    if faults:
        raise BadInput({field_name: faults})
    return checked
