"""What an organiser asks for when making an event, and the checks on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from games.core.errors import BadInput
from tournaments.engine.formats import find_format
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.limits import MAX_GROUP_NAME_LENGTH, MAX_NAME_LENGTH, MAX_RATING
from tournaments.engine.names import checked_text, name_key, tidy_group
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry, Fixture, StagePlan
from tournaments.models import Entrant, Event


@dataclass(frozen=True, slots=True)
class NewEntrant:
    name: str
    kind: str = Entrant.Kind.HUMAN
    group: str = ""
    rating: float | None = None


@dataclass(frozen=True, slots=True)
class Details:
    """What can still be changed once an event has started."""

    name: str
    visibility: str = Event.Visibility.PUBLIC
    time_zone: str = "UTC"


@dataclass(frozen=True, slots=True)
class Setup:
    """What the draw is made from."""

    format: str
    entrants: Sequence[NewEntrant]  # in seed order
    options: Mapping[str, Any] = field(default_factory=dict)
    random_seed: str = ""


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def checked_details(details: Details) -> Details:
    if details.time_zone not in time_zones():
        message = _("%r is not a time zone. Use a name such as Europe/Berlin.")
        raise BadInput({"time_zone": message % details.time_zone})
    if details.visibility not in Event.Visibility.values:
        raise BadInput({"visibility": _("Choose public or private.")})
    return replace(details, name=checked_text("name", details.name, longest=MAX_NAME_LENGTH))


def checked_setup(setup: Setup, fixtures: Sequence[Fixture] = ()) -> Setup:
    """Refuses now whatever the draw would refuse later, by making a trial one."""
    event_format = find_format(setup.format)
    check_field_size(len(setup.entrants))
    entrants = _checked_entrants(setup.entrants)
    event_format.plan(_trial_draw([entrant.group for entrant in entrants], fixtures), setup.options)
    random_seed = checked_text("random_seed", setup.random_seed, longest=MAX_NAME_LENGTH, required=False)
    return replace(setup, entrants=entrants, random_seed=random_seed)


def planned_stages(draft: Event) -> list[StagePlan]:
    groups = draft.entrants.values_list("given_group", flat=True)
    return find_format(draft.format).plan(_trial_draw(list(groups)), draft.options)


def _trial_draw(groups: Sequence[str], fixtures: Sequence[Fixture] = ()) -> Draw:
    entries = tuple(Entry(EntrantId(seed), seed, group) for seed, group in enumerate(groups, 1))
    return Draw(entries, "trial", tuple(fixtures))


def checked_entrant(entrant: NewEntrant) -> NewEntrant:
    if entrant.kind not in Entrant.Kind.values:
        message = _("%(kind)r is not a kind of entrant. Choose from %(known)s.")
        raise BadInput({"kind": message % {"kind": entrant.kind, "known": ", ".join(Entrant.Kind.values)}})
    if entrant.rating is not None and not 0 <= entrant.rating <= MAX_RATING:
        message = _("%(rating)g is not between 0 and %(most)d.")
        raise BadInput({"rating": message % {"rating": entrant.rating, "most": MAX_RATING}})
    return replace(
        entrant,
        name=checked_text("name", entrant.name, longest=MAX_NAME_LENGTH),
        group=checked_text("group", tidy_group(entrant.group), longest=MAX_GROUP_NAME_LENGTH, required=False),
    )


def _checked_entrants(given: Sequence[NewEntrant]) -> list[NewEntrant]:
    entrants, faults = [], []
    first_with_name: dict[str, int] = {}
    for number, entrant in enumerate(given, 1):
        try:
            entrants.append(checked_entrant(entrant))
        except BadInput as refusal:
            faults.append(_("Entrant %(number)d, %(fault)s") % {"number": number, "fault": refusal.detail})
            continue
        first = first_with_name.setdefault(name_key(entrant.name), number)
        if first != number:
            message = _("Entrant %(number)d, “%(name)s”, has the same name as entrant %(first)d.")
            faults.append(message % {"number": number, "name": entrants[-1].name, "first": first})
    if faults:
        raise BadInput({"entrants": faults})
    return entrants
