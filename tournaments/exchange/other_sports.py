"""Tells from a file's first rows that it is of another sport than the event's."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.engine.scores import Scoreline
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.sports import SPORTS, Sport, sport_named
from tournaments.exchange.file_matches import FIELD
from tournaments.exchange.reading.byes import is_a_bye
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.controls import Controls
from tournaments.exchange.reading.grids import Grid
from tournaments.exchange.reading.headings import SPORT_COLUMNS, plain
from tournaments.exchange.reading.marks import Mark, without_marks
from tournaments.exchange.reading.notations import HALF, MOST_SETS_WON
from tournaments.exchange.reading.scores import SIDES, WON_LOST_DRAWN
from tournaments.exchange.reading.sheet import Likeness, NoHeader, Reading, rows_in
from tournaments.exchange.reading.sport_rows import in_one_layout
from tournaments.exchange.reading.sport_scores import SportScores
from tournaments.exchange.sport_options import most_won

_LINES_READ, _FAULTS_SHOWN = 120, 3
_FITS, _FITS_FULLY = (
    0.6,
    0.99,
)  # the share of the results, since a few may be slips or have rules of their own
_ENOUGH = 6  # results, where only their numbers show the sport
_TIMES_THE_USUAL = 4
_FAR_ABOVE_ANY_GOALS = 30  # so that even a few results show it
_PAIR = re.compile(r"([0-9]{1,3}) ?[-–:] ?([0-9]{1,3})")
_SEVERAL = re.compile(r"[0-9][-–:/][0-9]+(\([0-9]+\))?([,; /]+\[?|[ (]+(?=[0-9]{2}))[0-9]+[-–:/][0-9]")


class _Sign(NamedTuple):
    why: str
    suits: Callable[[Sport], object]
    is_plain: bool = False
    rows: Sequence[Row] = ()  # that show it, if only those should be judged


class _Fit(NamedTuple):
    share: float  # of the results that can be the sport's, in a best-of of any length
    is_the_usual_length: bool


@contextmanager
def telling_of_another_sport(reading: Reading) -> Iterator[None]:
    """Put the file's likeness before any refusal, since it may be the cause, or else before the notices."""
    try:
        yield
    except BadInput as refusal:
        if not (like := reading.likeness):
            raise
        errors = {} if isinstance(refusal, NoHeader) else dict(refusal.errors)
        if like.is_plain:
            errors = {name: own[:_FAULTS_SHOWN] for name, own in errors.items()}
        others = [one for one in errors.pop(FIELD, ()) if one != like.told]
        raise BadInput({FIELD: [like.told, *others], **errors}) from refusal
    if reading.likeness:
        reading.notices.insert(0, reading.likeness.told)


def likeness(grids: Sequence[Grid], chosen: Reading, terms: Terms, *, is_new: bool) -> Likeness | None:
    """Return the sports that it suits better than these terms. A running event can't change its own."""
    columns = {name: at for name, at in chosen.columns.items() if name in SPORT_COLUMNS.names}
    reading = Reading(columns, chosen.header_row, only=chosen.only)
    try:
        rows = rows_in(grids, SPORT_COLUMNS, reading, FIELD, lines=_LINES_READ)
    except BadInput:
        return None
    if not (rows := [row for row in rows if not any(is_a_bye(name_key(row.cells[side])) for side in SIDES)]):
        return None
    own = sport_named(terms.sport.name).model_copy(update={"rules": terms.sport})
    takes_anything = terms.sport.scores[0] < 0
    by_numbers = is_new and not takes_anything
    if by_numbers and terms.scoring.name != "goals":
        by_numbers = bool(terms.sport.name) and _fit(own, rows, reading).share < _FITS
    for sign in (*_signs(rows, reading, terms), *(_by_numbers(rows, terms) if by_numbers else ())):
        shown = sign.rows or rows
        if sign.suits(own) and (not own.rules.sets or _fit(own, shown, reading).share > _FITS):
            return None
        fits = {name: _fit(one, shown, reading) for name, one in SPORTS.items() if sign.suits(one)}
        fits = {name: fit for name, fit in fits.items() if fit.share > _needed(SPORTS[name], own)}
        if terms.sport.name in fits:  # by its usual rules, so the event's options are at fault
            return None
        if names := [name for name, fit in fits.items() if fit == max(fits.values())]:
            controls = chosen.controls if is_new else Controls()
            told = [_looks_like(names, sign.why), controls.choose_sport(names[0])]
            if own.rules.sets and SPORTS[names[0]].rules.sets:
                told.append(_("If only the sets are of another length, see the option set_points."))
            return Likeness(names, " ".join(told), sign.is_plain and not takes_anything)
    return None


def _needed(other: Sport, own: Sport) -> float:
    """Sets of nearly the usual length are more likely the event's own, such as beach volleyball's."""
    theirs, ours = other.rules.sets, own.rules.sets
    return _FITS_FULLY if theirs and ours and 2 / 3 < theirs.target / ours.target < 3 / 2 else _FITS


def _looks_like(names: Sequence[str], why: str) -> str:
    titles = [_(SPORTS[name].title) for name in names]
    about = {"sports": get_text_list([f"“{title}”" for title in titles]), "why": why}
    return _("This file looks like the sport %(sports)s: %(why)s.") % about


def _signs(rows: Sequence[Row], reading: Reading, terms: Terms) -> Iterator[_Sign]:
    def cells(*columns: str) -> set[str]:
        return {row.cells.get(one, "")[:100].casefold() for one in columns for row in rows} - {""}

    named = {
        plain(label) for row in rows for heading, label in row.labels.items() if plain(heading) == "sport"
    }
    if len(named) == 1:
        yield _Sign(
            _("its column Sport says so"), lambda sport: named & {plain(sport.title), plain(sport.rules.name)}
        )
    scores, sides = (
        cells("score", "home_score", "away_score"),
        [plain(reading.heading_of(one)) for one in SIDES],
    )
    if any(re.match(rf"(½|{HALF})($| ?[-–:])", cell) for cell in scores):
        yield _Sign(_("it has half points"), lambda sport: sport.rules.is_chess, True)
    yield _Sign(
        _("its sides are %(home)s and %(away)s") % {side: reading.heading_of(side) for side in SIDES},
        lambda sport: sport.words.sides and all(map(str.startswith, sides, map(plain, sport.words.sides))),
        True,
    )
    if cells("home_tries"):
        yield _Sign(_("it has tries"), lambda sport: sport.rules.tries, True)
    if cells("drawn_games") or any(map(WON_LOST_DRAWN.fullmatch, scores)):
        yield _Sign(
            _("it counts drawn games"),
            lambda sport: sport.rules.scoring == "games" and sport.rules.ends_at_time,
        )
    if in_sets := [row for row in rows if _has_sets(row)]:
        is_plain = terms.scoring.name != "games"  # which may have scores of their own
        yield _Sign(_("its scores are in sets"), lambda sport: sport.rules.sets, is_plain, in_sets)
    marks = {
        mark
        for cell in scores | cells("ending", "extra_time", "status")
        for mark in without_marks(re.sub(r"n\. ?v", "", cell))[1]  # which football has too
    }
    if Mark.SHOOT_OUT in marks and "sa" not in cells("ending"):  # or it is a German weekday
        yield _Sign(_("it has shoot-outs"), lambda sport: sport.rules.shoot_out_goal)
    elif Mark.OVERTIME in marks and (pairs := _pairs(rows)):
        nearest = _nearest(pairs, lambda sport: not sport.rules.draws)
        yield _Sign(_("it has overtime"), lambda sport: sport.rules.name == nearest.rules.name)
    has_no_minus = terms.sport.scoring == "goals" and not terms.sport.scores[0]
    if has_no_minus and any(re.fullmatch("[-−]1|[0-9][-:]-1|-1[-:][0-9]", cell) for cell in scores):
        why = _("−1 is a disqualification")
        yield _Sign(why, lambda sport: sport.rules.scoring == "games" and not sport.rules.draws)


def _by_numbers(rows: Sequence[Row], terms: Terms) -> Iterator[_Sign]:
    if len(pairs := _pairs(rows)) < _ENOUGH and min(map(min, pairs), default=0) < _FAR_ABOVE_ANY_GOALS:
        return
    [(usual, times)] = Counter(max(pair) for pair in pairs).most_common(1)
    losing = {min(pair) for pair in pairs}
    is_a_best_of = times == len(pairs) and usual <= MOST_SETS_WON and len(losing) > 1 and usual not in losing
    if is_a_best_of and terms.scoring.name == "goals":
        why = _("every winner has %d") % usual
        yield _Sign(why, lambda sport: sport.options.get("best_of") == 2 * usual - 1)
    nearest, mean = _nearest(pairs, lambda sport: not sport.rules.scores[0]), fmean(map(fmean, pairs))
    if 2 * times > len(pairs) or not 2 / 3 < mean / nearest.rules.usual_score < 3 / 2:
        return  # they play to a target, or are like no sport that is known
    is_a_league = len(pairs) > 2 * len({row.cells[side] for row in rows for side in SIDES})
    has_shoot_outs = any(row.cells.get(one) for row in rows for one in ("home_penalties", "penalties"))
    if not 1 / _TIMES_THE_USUAL < mean / terms.sport.usual_score < _TIMES_THE_USUAL:
        why = _("a side scores %d on average") % round(mean)
        yield _Sign(why, lambda sport: sport.rules.name == nearest.rules.name)
    elif is_a_league and has_shoot_outs and nearest.rules.shoot_out_goal:
        yield _Sign(_("it has shoot-outs"), lambda sport: sport.rules.shoot_out_goal)


def _pairs(rows: Sequence[Row]) -> list[tuple[int, int]]:
    texts = (
        f"{row.cells['home_score']}-{row.cells.get('away_score')}"
        if "home_score" in row.cells
        else row.cells.get("score", "")
        for row in rows
    )
    return [(int(found[1]), int(found[2])) for text in texts if (found := _PAIR.match(text))]


def _nearest(pairs: Sequence[tuple[int, int]], among: Callable[[Sport], bool]) -> Sport:
    """Return the sport of goals whose usual score is most like these."""
    mean = max(0.1, fmean(map(fmean, pairs)))
    sports = (sport for sport in SPORTS.values() if sport.rules.scoring == "goals" and among(sport))
    return min(sports, key=lambda sport: abs(math.log(mean / sport.rules.usual_score)))


def _has_sets(row: Row) -> bool:
    own = (row.cells.get(column) for column in ("games", "set_1", "home_set_1"))
    return any(own) or bool(_SEVERAL.search(row.cells.get("score", "")[:100]))


def _fit(sport: Sport, rows: Sequence[Row], reading: Reading) -> _Fit:
    terms = Terms(sport.options.get("best_of", 1), needs_winner=False, sport=sport.rules)
    try:
        rows, away_first = in_one_layout(list(rows), replace(reading, notices=[]), terms, FIELD)
    except BadInput:
        return _Fit(0, False)
    scores, fitting, unplayed = SportScores(rows, {"": terms}, away_first=away_first), [], 0
    for row in rows:
        with suppress(BadInput):
            if (result := scores.of(row)) is None or result.forfeited or result.has_a_retirement:
                unplayed += 1
            elif _can_be(result, terms):
                fitting.append(result)
    return _Fit(
        len(fitting) / max(1, len(rows) - unplayed), all(most_won(one) == terms.to_win for one in fitting)
    )


def _can_be(result: Scoreline, terms: Terms) -> bool:
    if rules := terms.sport.sets:
        terms = replace(terms, best_of=max(1, 2 * most_won(result) - 1))
        if totals := [max(line.details.values()) for line in result.lines if line.details]:
            a_set = max(totals) / sum(line.score or 0 for line in result.lines)
            if not 0.75 < a_set / rules.target < 1.05:
                return False
    return bool(terms.checked(result))
