"""The terms by which a file's results are read, and the options that they show to be other than usual."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from common.options import without_nulls
from tournaments.engine.formats.base import Format
from tournaments.engine.names import name_key
from tournaments.engine.rules import FOOTBALL
from tournaments.engine.scores import Scoreline
from tournaments.engine.scoring.games import winners_of, with_scores_from
from tournaments.engine.scoring.sets import finished_sets
from tournaments.engine.scoring.terms import Terms
from tournaments.exchange.file_matches import ResultsFile
from tournaments.exchange.reading.notations import MOST_SETS_WON, sets_won
from tournaments.hosts.catalogue import find_format, game_in

A_TIE_BREAK_TO_TEN = {"last_set_points": 10}
_NO_SLIP = 2  # one odd score may be a slip of the keys, but not so many alike


def terms_in(format_name: str, options: Mapping[str, Any]) -> dict[str, Terms]:
    """Return them by a stage's name key, and under "" for a row that names none. A tabletop game has none."""
    event_format = find_format(format_name)
    if game_in(format_name, options) or not event_format.takes_a_sport:
        return {}
    if "stages" not in event_format.options.model_fields:
        return {"": _terms(event_format, options)}
    event_format.read_options(options)
    shared, found = event_format.read_sport(options).model_dump(exclude_none=True, warnings=False), {}
    for stage in options["stages"]:
        own, stage_format = without_nulls(stage.get("options") or {}), find_format(stage["format"])
        if stage_format.takes_a_sport:
            inherited = shared if own.get("sport") in (None, shared.get("sport")) else {}
            found[name_key(stage.get("name") or "")] = _terms(stage_format, inherited | own)
    return {"": next(iter(found.values())), **found} if found else {}


def _terms(event_format: Format[Any], options: Mapping[str, Any]) -> Terms:
    best_of = getattr(event_format.read_options(options), "best_of", 1)
    return Terms(best_of, needs_winner=False, sport=event_format.read_sport(options).rules(None) or FOOTBALL)


def with_lengths_shown(
    format_name: str, options: Mapping[str, Any], file: ResultsFile, notices: list[str]
) -> Mapping[str, Any]:
    """Return the given options, and any other best-of or sets' length that all the results show."""
    event_format, given = find_format(format_name), without_nulls(options)
    if not given.get("sport") or "best_of" not in event_format.options.model_fields:
        return options
    results = [row.scoreline for row in file.matches if row.scoreline and not row.scoreline.forfeited]
    shown, terms = dict[str, Any](), _terms(event_format, given)
    if terms.sport.scoring in ("sets", "games") and "best_of" not in given:
        usual = best_of_shown(results, terms)
        shown |= {} if usual == terms.best_of else {"best_of": usual}
    if terms.sport.sets and not _sets_fit(results, event_format, shown | given):
        guesses = _set_lengths(results, _terms(event_format, shown | given), file.options)
        fitting = [one for one in guesses if _sets_fit(results, event_format, shown | one | given)]
        fitting = [one for one in fitting if len(one) == min(map(len, fitting))]
        shown |= fitting[0] if len(fitting) == 1 else {}
    if not (shown := {name: value for name, value in shown.items() if name not in given}):
        return options
    listed = ", ".join(f"{name}={value}" for name, value in shown.items())
    notices.append(_("These options were taken from the file: %s.") % listed)
    return {**options, **shown}


def best_of_shown(results: Sequence[Scoreline], terms: Terms) -> int:
    """Return the one that every match was played out to, or else that of the terms."""
    winning = Counter(most_won(one) for one in results if not (one.has_a_retirement or one.forfeited))
    if len(winning) != 1 or winning.total() < _NO_SLIP or not 0 < (to_win := max(winning)) <= MOST_SETS_WON:
        return terms.best_of
    return terms.best_of if terms.sport.ends_at_time and to_win < terms.to_win else 2 * to_win - 1


def most_won(result: Scoreline) -> int:
    return max(line.score or 0 for line in result.lines) or max(sets_won(result.games))


def _sets_fit(results: Sequence[Scoreline], event_format: Format[Any], options: Mapping[str, Any]) -> bool:
    try:
        terms = _terms(event_format, options)
        for result in results:
            finished_sets(result.games, terms, may_break_off=result.has_a_retirement)
    except BadInput:
        return False
    return True


def _set_lengths(
    results: Sequence[Scoreline], terms: Terms, stated: Mapping[str, int]
) -> Iterator[dict[str, int]]:
    """Yield the options that the sets may have been played by."""
    assert terms.sport.sets
    usual, decider = terms.sport.sets, terms.best_of - 1 or None
    clear: tuple[Counter[int], Counter[int]] = Counter(), Counter()  # the others' and the deciders' targets
    for result in results:
        for at, game in enumerate(result.games[:-1] if result.has_a_retirement else result.games):
            if game and abs(game[0] - game[1]) > usual.margin:
                clear[at == decider][max(game)] += 1
    others, last = (
        [{name: target} for target, count in seen.most_common(1) if count >= _NO_SLIP]
        for name, seen in zip(("set_points", "last_set_points"), clear, strict=True)
    )
    if A_TIE_BREAK_TO_TEN.items() <= stated.items():
        last = last or [A_TIE_BREAK_TO_TEN]
    elif usual.cap == usual.target + 1:  # sets with tie-breaks, whose decider is one itself or has none
        last = [*(last or [A_TIE_BREAK_TO_TEN]), {"last_set_cap": 0}]
    yield from (one | other for one in ({}, *others) for other in ({}, *last))


def with_scores_from_sets(file: ResultsFile, terms: Mapping[str, Terms]) -> ResultsFile:
    """Fill in those that the rows leave to their sets. A wrong set is refused later, with its match."""
    matches = list(file.matches)
    for at, row in enumerate(matches):
        if not (result := row.scoreline) or not (result.games or result.has_a_retirement) or row.is_seated:
            continue
        own, games = terms.get(name_key(row.stage_name)) or terms.get(""), result.games
        if own and own.sport.sets and result.has_a_retirement:
            with suppress(BadInput):
                games = tuple(finished_sets(games, own, may_break_off=True))
            if games != result.games or most_won(result) >= own.to_win:  # some count the sets given up
                lines = (replace(line, score=None) if result.games else line for line in result.lines)
                result = replace(result, lines=tuple(lines))
        matches[at] = replace(row, scoreline=with_scores_from(result, winners_of(games)))
    return replace(file, matches=matches)


def option_to_blame(refusal: BadInput, terms: Terms) -> list[str]:
    """Return a sentence that names the options which could make a refused result right, if there are any."""
    if not terms.sport.name or terms.sport.scoring not in ("sets", "games"):
        return []
    if "games" in refusal.errors and terms.sport.sets:
        names = "best_of, set_points, set_margin, set_cap, last_set_points, last_set_cap"
    elif "sides.score" in refusal.errors:
        names = "best_of, finals_best_of" if terms.needs_winner else "best_of"
    else:
        return []
    return [_("If the result is right, see the event's options: %s.") % names]
