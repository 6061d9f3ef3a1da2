"""A row's result, from one column or two."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.scores import POINTS_IN_SETS, TRIES, Line, Scoreline, games_from_text
from tournaments.exchange.reading.cells import Row

SIDES = ("home", "away")
DETAILS = {"tries": TRIES, "total_points": POINTS_IN_SETS}  # of a side, by the name in a file
SCORE_COLUMNS = (
    *("score", "home_score", "away_score", "penalties", "home_penalties", "away_penalties"),
    *("extra_time", "forfeit", "games"),
)
_PAIR = r"([0-9]{1,3}) ?[-:x] ?([0-9]{1,3})"
_UNPLAYED = re.compile(r"vs?\.?|[-?_x] ?[-:] ?[-?_x]|:")
_EXTRA_TIME = re.compile(r"\(?(?<![a-z])(a\.?e\.?t|e\.?t|n\. ?v|after extra time)\.?(?![a-z])\)?")
_PENALTIES = r"(?:(?:on )?pen(?:s|alties)?|pso|p|i\. ?e)\.?:?"
_SHOOT_OUT = re.compile(rf"\(?(?:{_PAIR} ?{_PENALTIES}|{_PENALTIES} ?{_PAIR})\)?$")
_AROUND = re.compile(rf"\(([0-9]{{1,3}})\) ?{_PAIR} ?\(([0-9]{{1,3}})\)")
_WITH_ASIDE = re.compile(rf"{_PAIR}(?::00)?(?: ?\({_PAIR}\))?")  # 2:1 that became a time still reads right
WON_LOST_DRAWN = re.compile(r"([0-9]) ?[-:] ?([0-9]) ?- ?([0-9])")
_LIKE_A_DATE = re.compile(
    r"[0-9]{1,2}[-./ ]+[^\W0-9]{3,9}\.?([-./ ]+[0-9]{2,4})?|[^\W0-9]{3,9}[-./ ]+[0-9]{1,2}"
    r"|[0-9]{1,4}([-./])[0-9]{1,2}\2[0-9]{1,4}( .*)?|[0-9]{1,2}/[0-9]{1,2}|0[1-9]-[0-9]{2}|[34][0-9]{4}"
)


def scoreline_in(row: Row, *, away_first: bool) -> Scoreline | None:
    """None for a match still to play. `away_first` is the order of two scores that share a cell."""
    if "score" in row.cells:
        scoreline = _joint(row, "score", away_first=away_first)
    else:
        scoreline = Scoreline(tuple(Line(_goals(row, f"{side}_score")) for side in SIDES))
    scoreline = with_how_it_ended(row, scoreline, away_first=away_first)
    if scoreline.lines == (Line(), Line()):
        return None
    check_both_scores(scoreline)
    games = games_from_text(row.plain("games"))
    if away_first:
        games = tuple(game and (game[1], game[0]) for game in games)
    return replace(scoreline, games=games)


def with_how_it_ended(row: Row, scoreline: Scoreline, *, away_first: bool) -> Scoreline:
    """Add what the columns of extra time, penalties and forfeits say."""
    if re.search("[0-9] ?[-:/]", row.plain("extra_time")):  # the score after it
        before, scoreline = (
            scoreline,
            replace(_joint(row, "extra_time", away_first=away_first), extra_time=True),
        )
        if any((a.score or 0) > (b.score or 0) for a, b in zip(before.lines, scoreline.lines, strict=True)):
            raise row.refusal("extra_time", _("“%s” must be the whole score, with the goals of normal time."))
    elif row.yes_or_no("extra_time"):
        scoreline = replace(scoreline, extra_time=True)
    shoot_out = [line.score for line in _joint(row, "penalties", away_first=away_first).lines]
    if shoot_out == [None, None]:
        shoot_out = [_goals(row, f"{side}_penalties") for side in SIDES]
    if (forfeit := row.plain("forfeit")) not in ("", "no", "both", *SIDES):
        raise row.refusal("forfeit", _("“%s” doesn't say who forfeited: home, away or both."))
    lines = tuple(
        replace(
            line,
            penalties=line.penalties if scored is None else scored,
            forfeit=line.forfeit or forfeit in (side, "both"),
        )
        for side, line, scored in zip(SIDES, scoreline.lines, shoot_out, strict=True)
    )
    return replace(scoreline, lines=lines)


def check_both_scores(scoreline: Scoreline) -> None:
    for side, line in zip(SIDES, scoreline.lines, strict=True):
        if line.score is None and not scoreline.forfeited:
            raise BadInput({f"{side}_score": _("This is empty. Give both scores, or neither.")})


def _joint(row: Row, column: str, *, away_first: bool) -> Scoreline:
    return in_one_cell(row, column).swapped() if away_first else in_one_cell(row, column)


def _goals(row: Row, column: str) -> int | None:
    refuse_a_date(row, column)
    goals = row.whole_number(column)
    if goals is not None and not 0 <= goals <= MAX_SCORE:
        raise row.refusal(column, _("“%%s” is not between 0 and %d.") % MAX_SCORE)
    return goals


def refuse_a_date(row: Row, column: str) -> None:
    if WON_LOST_DRAWN.fullmatch(row.plain(column)):
        raise row.refusal(column, _("“%s” has games won, lost and drawn, and this sport has no drawn games."))
    if _LIKE_A_DATE.fullmatch(row.plain(column)):
        message = _(
            "A spreadsheet has turned this score into a date, “%s”. Type it again in a column of text."
        )
        raise row.refusal(column, message)


def in_one_cell(row: Row, column: str) -> Scoreline:
    text = row.plain(column)[:100].removeprefix("'").removesuffix(" (*)")
    if column == "penalties":
        text = re.sub(rf" ?\(?{_PENALTIES}\)?$", "", text)
    if not text or _UNPLAYED.fullmatch(text):
        return Scoreline((Line(), Line()))
    refuse_a_date(row, column)
    text, extra_time = _EXTRA_TIME.subn("", text)
    text, penalties = text.strip(" ,"), list[str]()
    if found := _AROUND.fullmatch(text):
        text, penalties = f"{found[2]}-{found[3]}", [found[1], found[4]]
    elif found := _SHOOT_OUT.search(text):
        text, penalties = text[: found.start()].strip(" ,("), [part for part in found.groups() if part]
    if not (found := _WITH_ASIDE.fullmatch(text)):
        raise row.refusal(column, _("“%s” is not a score like 2-1, or 1-1 aet (4-3 pens)."))
    home, away = int(found[1]), int(found[2])
    if found[3] and (int(found[3]) > home or int(found[4]) > away):  # or else it is the score at half-time
        penalties = [found[3], found[4]]
    kicks: list[int | None] = [*map(int, penalties)] or [None, None]
    return Scoreline((Line(home, kicks[0]), Line(away, kicks[1])), bool(extra_time))
