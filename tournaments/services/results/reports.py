"""Results as the players tell them. One counts once two agree and nobody differs, or the desk accepts it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.matches import Outcome
from tournaments.engine.paths import EntrantId
from tournaments.engine.rules import FOOTBALL, SportRules
from tournaments.engine.scores import Scoreline
from tournaments.models import Entrant, LogEntry, Participant, PlayerReport, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Change, changing, changing_from_seat
from tournaments.services.errors import NotFound, Stale
from tournaments.services.results.advancing import apply_edits
from tournaments.services.results.recording import check_playable, check_version, checked_scoreline
from tournaments.services.results.saving import describe_match, describe_outcome
from tournaments.store.matches import StoredMatch


def report_result(
    key: str, match_id: int, scoreline: Scoreline, *, seen_version: int, own_side_first: bool = True
) -> None:
    """Its sides may be in the board's order instead. One that says what is stored changes nothing."""
    with changing_from_seat(key, only_results=True) as (change, person):
        match = _own_match(change, person, match_id)
        if own_side_first and change.stages[match.stage].rules.places and match.state.entrants[2:]:
            raise BadInput({"sides": _("At a table of several, give all the sides, in the board's order.")})
        if own_side_first and match.state.entrants[0] != person.entrant_id:
            scoreline = scoreline.swapped()
        scoreline = checked_scoreline(change, match, scoreline)
        # Without the details, which may be secret and mustn't be found by trying.
        stored = match.state.result
        if stored and _agreed(stored.scoreline.bare, scoreline.bare, _rules(change, match)):
            return
        check_playable(match)
        check_version(match, seen_version)
        _refuse_secrets(change, match, scoreline)
        _report(change, person, match, scoreline)


def agree_with_report(key: str, report_id: int, own_details: Mapping[str, Any] | None = None) -> None:
    """A changed report has a new id, so nobody agrees to what they haven't seen."""
    with changing_from_seat(key, only_results=True) as (change, person):
        report = _standing_report(change, report_id)
        match = _own_match(change, person, report.match_id)
        lines = (
            replace(line, details={**line.details, **(own_details or {})})
            if side == person.entrant_id
            else line
            for side, line in zip(match.state.entrants, report.scoreline.lines, strict=True)
        )
        _report(change, person, match, replace(report.scoreline, lines=tuple(lines)))


def accept_report(event_id: int, report_id: int, *, by: Actor) -> str:
    """The desk takes one side's word. Returns the result in words."""
    with changing(event_id, by=by, role=Role.SCOREKEEPER) as change:
        report = _standing_report(change, report_id)
        match = change.match(report.match_id)
        _record(change, match, report.scoreline)
        return _in_words(change, match, report.scoreline)


def _own_match(change: Change, person: Participant, match_id: int) -> StoredMatch:
    match = change.match(match_id)
    if person.entrant_id not in match.state.entrants:
        raise NotFound
    change.require_typed_results()
    if not change.event.players_report:
        raise Conflict(_("Results are taken at the desk in this event."), code="reports_off")
    return match


def _refuse_secrets(change: Change, match: StoredMatch, scoreline: Scoreline) -> None:
    """An opponent is shown the report, and could also find a detail by trying what agrees."""
    noted = {name for line in scoreline.lines for name in line.details}
    if (host := change.host_in(match.stage)) and noted and len(scoreline.lines) > 1:
        public = host.publicity(change.hosted_event(match.state.entrants))
        if secrets := sorted(noted.intersection(public.secret_details)):
            message = _("Leave out “%s” and tell the desk: it is secret, and your opponent sees this report.")
            raise BadInput({"details": message % ", ".join(secrets)})


def _standing_report(change: Change, report_id: int) -> PlayerReport:
    for report in PlayerReport.objects.standing().filter(match__event=change.event, pk=report_id):
        return report
    raise Stale(_("That report has been changed or settled since you saw it."))


def _report(change: Change, person: Participant, match: StoredMatch, scoreline: Scoreline) -> None:
    own = EntrantId(person.entrant_id or 0)
    if len(match.state.entrants) == 1:  # there is no opponent to ask
        return _record(change, match, scoreline)
    standing = {
        row.entrant_id: row.scoreline for row in PlayerReport.objects.standing().filter(match=match.id)
    }
    if standing.pop(own, None) == scoreline:
        return None
    PlayerReport.objects.filter(match=match.id, entrant=own).delete()
    PlayerReport.objects.create(
        match_id=match.id, entrant_id=own, match_version=match.version, stored_scoreline=scoreline.as_data()
    )
    change.log(
        LogEntry.Action.REPORTED,
        entrant_id=own,
        subject=describe_match(match),
        after=_in_words(change, match, scoreline),
    )
    agreed: Scoreline | None = scoreline
    for theirs in standing.values():  # nobody is outvoted: while anyone differs, it is for the desk
        agreed = agreed and _agreed(theirs, agreed, _rules(change, match))
    if standing and agreed:
        _record(change, match, agreed)
    return None


def _agreed(one: Scoreline, other: Scoreline, sport: SportRules) -> Scoreline | None:
    """Return all that the two say, unless they differ.

    Leaving out games, details, or the scores behind places or a forfeit is no disagreement. Nor is leaving
    out extra time, unless the points depend on it.
    """
    one, other = _completed_by(one, other), _completed_by(other, one)
    if one.bare.lines != other.bare.lines or one.drawn_games != other.drawn_games:
        return None
    if sport.close_points and one.extra_time != other.extra_time:
        return None
    games = list(zip_longest(one.games, other.games))
    pairs = list(zip(one.lines, other.lines, strict=True))
    if any(a and b and a != b for a, b in games):
        return None
    if any({**a.details, **b.details} != {**b.details, **a.details} for a, b in pairs):
        return None
    lines = tuple(replace(a, details={**a.details, **b.details}) for a, b in pairs)
    extra_time = one.extra_time or other.extra_time
    return replace(one, lines=lines, extra_time=extra_time, games=tuple(a or b for a, b in games))


def _completed_by(own: Scoreline, other: Scoreline) -> Scoreline:
    """Return it with the other's numbers, where it says only who won."""
    pairs = zip(own.lines, other.lines, strict=True)
    if (own.is_placed or own.forfeited) and all(line.score is None for line in own.lines):
        return replace(own, lines=tuple(replace(a, score=b.score) for a, b in pairs))
    names_only_the_winner = own.lines[0].half and {line.penalties for line in own.lines} == {0, 1}
    if names_only_the_winner and own.winning_side == other.winning_side:
        return replace(own, lines=tuple(replace(a, penalties=b.penalties) for a, b in pairs))
    return own


def _rules(change: Change, match: StoredMatch) -> SportRules:
    return change.stages[match.stage].rules.sport or FOOTBALL


def _record(change: Change, match: StoredMatch, scoreline: Scoreline) -> None:
    outcome = Outcome(match.state.entrants, checked_scoreline(change, match, scoreline))
    apply_edits(change, {match: replace(match.state, outcome=outcome)})


def _in_words(change: Change, match: StoredMatch, scoreline: Scoreline) -> str:
    sides, sport = match.state.entrants, change.stages[match.stage].sport
    return describe_outcome(Outcome(sides, scoreline), Entrant.objects.in_bulk(sides), sport)
