"""Says why an event has no match for a file's row."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from tournaments.engine.event import LiveStage
from tournaments.engine.formats.base import Format
from tournaments.engine.matches import OPEN, LiveMatch
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import EntrantId, Vacancy, describe, describe_origin
from tournaments.engine.view import EventView
from tournaments.exchange.file_matches import FileMatch
from tournaments.exchange.placing import may_be_in

_SEMI_FINALISTS = 4


def why_not_two_legs(
    event: MemoryEvent, event_format: Format[Any], match: LiveMatch, first: FileMatch
) -> str:
    stage, options = event.stages[match.stage], event_format.options.model_fields
    last_round = event.rounds_in(stage)
    option = "knockout_legs" if "knockout_legs" in options else "legs"
    about = {
        "row": first.row,
        "stage": stage.name,
        "option": "final_legs" if match.plan.round == last_round else option,
    }
    if "final_legs" in options:
        return (
            _("they also meet in row %(row)d. For two-legged ties, set the option %(option)s to 2.") % about
        )
    if "stages" in options:
        message = _("they also meet in row %(row)d. For two-legged ties, set %(option)s to 2 in “%(stage)s”.")
        return message % about
    return _("they also meet in row %(row)d, and this format has no two-legged ties.") % about


def why_not_paired(
    event: MemoryEvent, event_format: Format[Any], row: FileMatch, sides: Sequence[EntrantId]
) -> str:
    if why := why_not_seated(event, row, sides):
        return why
    named = None if row.stage is None else event.stages[row.stage]
    before = event.stages[: row.stage]
    if unplayed := sum(m.state.status in OPEN for s in before if s.rules.table for m in event.matches_in(s)):
        return _("the bracket has no such match while %d of the group matches have no result.") % unplayed
    if named and named.rules.table:
        members = {one for own in EventView(event).members(named).values() for one in own}
        absent = [
            _("%s did not qualify.") % event.entrants()[one].name for one in sides if one not in members
        ]
        return " ".join([_("“%s” has no such match.") % named.name, *absent])
    matches = [one for one in (event.matches_in(named) if named else event.matches) if one.plan.group is None]
    latest = [next((one for one in reversed(matches) if side in one.state.entrants), None) for side in sides]
    ended = {match for match in latest if match and match.state.status not in OPEN}
    if latest[0] and latest[0] is latest[1] and latest[0].plan.leg == 2 and not ended:
        return _("the file lacks their first leg.")
    if "third_place" in event_format.options.model_fields and (
        [match.plan.assured_place for match in ended] == [_SEMI_FINALISTS] * 2
    ):
        return _("both lost a semi-final. Turn on the format's third-place match (third_place).")
    whereabouts = (_whereabouts(event, side, match) for side, match in zip(sides, latest, strict=True))
    return _("the bracket has no such match. %s") % " ".join(whereabouts)


def why_not_seated(event: MemoryEvent, row: FileMatch, sides: Sequence[EntrantId]) -> str:
    """Return nothing for a match between two, in a stage that has such."""
    fitting = [stage for stage in event.stages if may_be_in(row, stage.position, stage)]
    if not fitting and row.names[2:]:
        return _("this is a table of several, and its stage has matches between two.")
    if not fitting and row.stage is not None and event.stages[row.stage].kind.takes_tables:
        return _("“%s” has tables of several. Give a row for each seat.") % event.stages[row.stage].name
    if not fitting or not (stage := fitting[0]).kind.takes_tables:
        return ""
    view, matches = EventView(event), event.matches_in(stage)
    if not view.is_filled(stage):
        return _("“%s” has no players yet, since an earlier match has no result.") % stage.name
    present = {one for match in matches for one in match.state.entrants}
    present.update(*view.members(stage).values() if stage.rules.table else ())
    if absent := [name for name, one in zip(row.names, sides, strict=True) if one not in present]:
        message = _(
            "%s did not qualify. Check the earlier results, and the points that they give. "
            "If someone ahead of them left, write yes for that player in a column headed withdrawn."
        )
        return message % ", ".join(absent)
    if not stage.kind.pairer:
        return _why_not_a_heat(stage, matches, row, sides)
    if row.round and row.round <= stage.rules.paired_rounds:
        message = _("round %d has other tables. To replace them, list them all before any has begun.")
        return message % row.round
    message = _("they have no such table in the %(rounds)d rounds of “%(stage)s”.")
    return message % {"stage": stage.name, "rounds": stage.rules.paired_rounds}


def _why_not_a_heat(
    stage: LiveStage, matches: Sequence[LiveMatch], row: FileMatch, sides: Sequence[EntrantId]
) -> str:
    assert stage.rules.places
    latest = {one: match for match in matches for one in match.state.entrants}
    for name, one in zip(row.names, sides, strict=True):
        if latest[one].state.status not in OPEN:
            about = {"name": name, "label": latest[one].plan.label, "advance": stage.rules.places.advance}
            message = _("%(name)s has no table after the one in: %(label)s. From each, %(advance)d go on.")
            return message % about
    first = min((latest[one].plan for one in sides), key=lambda plan: plan.round)
    sizes = sorted({len(match.plan.sources) for match in matches if match.plan.round == first.round})
    message = _(
        "the heats have no such table. These players are due in: %(label)s, at tables of %(sizes)s. "
        "Check the options seats and advance, and list that whole round."
    )
    return message % {"label": first.label, "sizes": ", ".join(map(str, sizes))}


def _whereabouts(event: MemoryEvent, entrant: EntrantId, latest: LiveMatch | None) -> str:
    name = event.entrants()[entrant].name
    if latest is None:
        return _("%s did not qualify.") % name
    about = {"name": name, "label": latest.plan.label}
    if latest.state.status not in OPEN:
        return _("%(name)s has no match after the one in: %(label)s.") % about
    other = _side_in_words(event, latest, 1 - latest.state.occupants.index(entrant))
    return _("%(name)s's next opponent is %(other)s (%(label)s).") % {**about, "other": other}


def _side_in_words(event: MemoryEvent, match: LiveMatch, position: int) -> str:
    if not isinstance(occupant := match.state.occupants[position], Vacancy):
        return event.entrants()[occupant].name

    def berth(number: int) -> str:
        origin = event.berths(event.stages[match.stage]).plans[number - 1].expected
        return describe_origin(origin, event.stages[origin.stage or 0].name)

    numbers = {one.plan.key: one.number for one in event.matches}
    return describe(match.plan.sources[position], number_of=numbers.__getitem__, seed_of=int, berth=berth)
