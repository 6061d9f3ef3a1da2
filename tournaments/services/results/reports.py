"""Results as the players tell them. One counts once two agree and nobody differs, or the desk accepts it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.engine.matches import Outcome
from tournaments.engine.paths import EntrantId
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
    with changing_from_seat(key) as (change, person):
        match = _own_match(change, person, match_id)
        if own_side_first and change.stages[match.stage].rules.places and match.state.entrants[2:]:
            raise BadInput({"sides": _("At a table of several, give all the sides, in the board's order.")})
        if own_side_first and match.state.entrants[0] != person.entrant_id:
            scoreline = scoreline.swapped()
        scoreline = checked_scoreline(change, match, scoreline)
        # Without the details, which may be secret and mustn't be found by trying.
        if match.state.result and _agreed(match.state.result.scoreline.bare, scoreline.bare):
            return
        check_playable(match)
        check_version(match, seen_version)
        _refuse_secrets(change, match, scoreline)
        _report(change, person, match, scoreline)


def agree_with_report(key: str, report_id: int, own_details: Mapping[str, Any] | None = None) -> None:
    """A changed report has a new id, so nobody agrees to what they haven't seen."""
    with changing_from_seat(key) as (change, person):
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
        agreed = agreed and _agreed(theirs, agreed)
    if standing and agreed:
        _record(change, match, agreed)
    return None


def _agreed(one: Scoreline, other: Scoreline) -> Scoreline | None:
    """Leaving out extra time, games, details or the scores behind the places is no disagreement."""
    one, other = _with_scores_of(one, other), _with_scores_of(other, one)
    if one.bare.lines != other.bare.lines or (one.games and other.games and one.games != other.games):
        return None
    pairs = list(zip(one.lines, other.lines, strict=True))
    if any({**a.details, **b.details} != {**b.details, **a.details} for a, b in pairs):
        return None
    if one.drawn_games != other.drawn_games:
        return None
    lines = tuple(replace(a, details={**a.details, **b.details}) for a, b in pairs)
    return replace(
        one, lines=lines, extra_time=one.extra_time or other.extra_time, games=one.games or other.games
    )


def _with_scores_of(own: Scoreline, other: Scoreline) -> Scoreline:
    if not own.is_placed or any(line.score is not None for line in own.lines):
        return own
    lines = (replace(a, score=b.score) for a, b in zip(own.lines, other.lines, strict=True))
    return replace(own, lines=tuple(lines))


def _record(change: Change, match: StoredMatch, scoreline: Scoreline) -> None:
    outcome = Outcome(match.state.entrants, checked_scoreline(change, match, scoreline))
    apply_edits(change, {match: replace(match.state, outcome=outcome)})


def _in_words(change: Change, match: StoredMatch, scoreline: Scoreline) -> str:
    sides, sport = match.state.entrants, change.stages[match.stage].sport
    return describe_outcome(Outcome(sides, scoreline), Entrant.objects.in_bulk(sides), sport)
