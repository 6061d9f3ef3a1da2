"""What players have reported, for their own seats and for the desk. None of it is public."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.board.shapes import BoardMatch, MatchToReport, ReportedSeat, ReportedSide, SeatReport
from tournaments.board.sports import sport_of_match
from tournaments.engine.scores import HALF, TRIES, Line, games_as_text, score_as_text
from tournaments.models import Event, PlayerReport


def reports_by_match(events: QuerySet[Event] | Iterable[Event]) -> dict[int, list[PlayerReport]]:
    reports = defaultdict(list)
    for report in PlayerReport.objects.standing().filter(match__event__in=events).select_related("entrant"):
        reports[report.match_id].append(report)
    return dict(reports)


def is_disputed(reports_of_a_match: Collection[PlayerReport]) -> bool:
    """Several that all agreed would have become its result."""
    return len(reports_of_a_match) > 1


def matches_to_report(
    entrant_id: int, matches: Iterable[BoardMatch], reports: Mapping[int, list[PlayerReport]] | None = None
) -> list[MatchToReport]:
    """`reports` are the event's, by match, if they have been read already."""
    listed: dict[int, MatchToReport] = {
        match["id"]: {"match": match, "my_report": None, "their_report": None} for match in matches
    }
    for entry in listed.values():
        if "by_places" in entry["match"]:
            entry["other_reports"] = []
    standing = (
        PlayerReport.objects.standing().filter(match__in=listed)
        if reports is None
        else (report for match in listed for report in reports.get(match, ()))
    )
    for report in standing:
        entry = listed[report.match_id]
        if "by_places" in entry["match"]:
            seen = _of_the_table(report, entry["match"], entrant_id)
            if report.entrant_id != entrant_id:
                entry["other_reports"].append(seen)
        else:
            seen = _seen_from(report, is_first=entry["match"]["sides"][0]["entrant"] == entrant_id)
        entry["my_report" if report.entrant_id == entrant_id else "their_report"] = seen
    return list(listed.values())


def report_in_words(said: SeatReport, match: BoardMatch) -> str:
    """Tell a report of a match in a sport to whoever reads it: “you won 3–1: 11–7, 9–11, 11–5, 11–8”."""
    mine, theirs, sport = said["mine"], said["theirs"], sport_of_match(match)
    if mine["forfeit"] and theirs["forfeit"]:
        return _("neither played")
    if mine["forfeit"] or theirs["forfeit"]:
        return _("you won by forfeit") if said["won"] else _("you lost by forfeit")
    told = {True: _("you won %s"), None: _("you drew %s"), False: _("you lost %s")}[said["won"]]
    score, notes = f"{score_as_text(mine['score'])}–{score_as_text(theirs['score'])}", []
    if mine["score"] == HALF and said["won"] is not None:
        return _("you drew, and won the tiebreak") if said["won"] else _("you drew, and lost the tiebreak")
    if sport.words.sides and match["best_of"] == 1:  # where 0–1 would say that Black won
        return {True: _("you won"), None: _("you drew"), False: _("you lost")}[said["won"]]
    if mine["retired"] or theirs["retired"]:
        told = _("your opponent retired at %s") if said["won"] else _("you retired at %s")
    if mine["penalties"] is not None:
        notes.append(_(sport.words.in_shoot_out) % f"{mine['penalties']}–{theirs['penalties']}")
    elif said["extra_time"]:
        notes.append(_(sport.words.after_extra_time))
    if drawn := said["drawn_games"]:
        notes.append(ngettext("%d drawn game", "%d drawn games", drawn) % drawn)
    if TRIES in mine["details"]:
        notes.append(_("tries %s") % f"{mine['details'][TRIES]}–{theirs['details'].get(TRIES)}")
    games = f": {games_as_text(said['games'])}" if said["games"] else ""
    return told % score + games + (f" ({', '.join(notes)})" if notes else "")


def reported_seats(report: PlayerReport, match: BoardMatch) -> list[ReportedSeat]:
    """Return a report of a table of several, in the order of the match's sides."""
    seated = (side["entrant"] for side in match["sides"] if not side["bye"])
    lines = dict(zip(seated, report.scoreline.lines, strict=True))
    return [
        {
            "entrant": side["entrant"],
            "name": side["name"],
            "score": (line := lines.get(side["entrant"], Line())).score,
            "place": line.place,
            "forfeit": line.forfeit,
        }
        for side in match["sides"]
    ]


def _of_the_table(report: PlayerReport, match: BoardMatch, entrant_id: int) -> SeatReport:
    sides = reported_seats(report, match)
    first = [side["entrant"] for side in sides if side["place"] == 1 and not side["forfeit"]]
    return {
        "id": report.pk,
        "by": next(side["name"] or "" for side in sides if side["entrant"] == report.entrant_id),
        "sides": sides,
        "won": None if entrant_id in first and first[1:] else entrant_id in first,
        "extra_time": False,
        "drawn_games": 0,
        "games": [],
    }


def _seen_from(report: PlayerReport, *, is_first: bool) -> SeatReport:
    scoreline = report.scoreline if is_first else report.scoreline.swapped()
    return {
        "id": report.pk,
        "mine": _side(scoreline.lines[0]),
        "theirs": _side(scoreline.lines[1]),
        "won": None if scoreline.winning_side is None else scoreline.winning_side == 0,
        "extra_time": scoreline.extra_time,
        "drawn_games": scoreline.drawn_games,
        "games": [list(game) if game else None for game in scoreline.games],
    }


def _side(line: Line) -> ReportedSide:
    return {
        "score": line.shown_score,
        "retired": line.retired,
        "penalties": line.penalties,
        "forfeit": line.forfeit,
        "details": {**line.details},
    }
