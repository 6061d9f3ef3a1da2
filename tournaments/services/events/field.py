"""Whether a draft's field can be drawn: as it is, or once more people have come."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry, StagePlan
from tournaments.hosts.base import AnyHost
from tournaments.hosts.catalogue import find_format, host_of
from tournaments.hosts.hosting import ORDINARY
from tournaments.hosts.people import EntryList
from tournaments.models import Event
from tournaments.services.entrants.participants import entry_list_of

_EVERY_SIZE_UP_TO, _NEXT_SIZES, _LARGE_SIZES = 64, 16, (128, 256, 512, 1024)


def placeholders(count: int) -> list[NewEntrant]:
    """Return entrants who stand for those still to come. No one can have their names."""
    return [NewEntrant(f"\0{number}") for number in range(count)]


def check_field(
    host: AnyHost | None, format_name: str, options: Mapping[str, Any], listed: EntryList
) -> None:
    """Refuse now whatever a draw would refuse, by making a trial one."""
    entrants = host.entry_list(*listed).entrants if host else listed.entrants
    if not (host and host.is_a_format):
        groups = [entrant.group for entrant in entrants]
        check_suits_a_game(host, find_format(format_name).plan(_trial_draw(groups), options))


def shortfall(host: AnyHost | None, format_name: str, options: Mapping[str, Any], listed: EntryList) -> int:
    """Return how many more must come before the draw can be made, or refuse a field that none would help."""
    people, refusals = (host or ORDINARY).people, list[BadInput]()
    size = len(listed.participants if "managers" in people.fields else listed.entrants)
    nearby = range(max(_EVERY_SIZE_UP_TO - size, _NEXT_SIZES) + 1)
    for more in (*nearby, *(large - size for large in _LARGE_SIZES if large - size > nearby[-1])):
        try:
            check_field(host, format_name, options, people.joined_by(listed, placeholders(more)))
        except BadInput as refusal:
            refusals.append(refusal)
        else:
            return more
    # A fault that has nothing to do with the size is told in the same words at every size.
    times = Counter(refusal.detail for refusal in refusals)
    raise max(refusals, key=lambda refusal: times[refusal.detail])


def check_draft(event: Event, host: AnyHost | None, *, may_grow: bool, newcomers: int = 0) -> None:
    listed = (host or ORDINARY).people.joined_by(entry_list_of(event), placeholders(newcomers))
    (shortfall if may_grow else check_field)(host, event.format, event.options, listed)


def is_gathering(event: Event) -> bool:
    """Whether it is a draft that more people are expected to join."""
    if event.status != Event.Status.DRAFT:
        return False
    try:
        check_draft(event, host_of(event), may_grow=False)
    except BadInput:
        return True
    return bool(event.sign_up)


def planned_stages(draft: Event) -> list[StagePlan]:
    groups = draft.entrants.values_list("given_group", flat=True)
    return find_format(draft.format).plan(_trial_draw(list(groups)), draft.options)


def _trial_draw(groups: Sequence[str]) -> Draw:
    entries = tuple(Entry(EntrantId(seed), seed, group) for seed, group in enumerate(groups, 1))
    return Draw(entries, "trial")


def check_suits_a_game(host: AnyHost | None, stages: Sequence[StagePlan]) -> None:
    if host and any(match.leg for stage in stages for match in stage.matches):
        raise BadInput({"options.game": _("A game's matches can't be two-legged. Use a best-of instead.")})
    if host and any(stage.rules.places for stage in stages):
        raise BadInput(
            {"options.game": _("That game is for two, so it can't be played at tables of several.")}
        )
