"""How each kind of scoring writes a result in one cell, or a side's part of it in another."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.engine.rules import SetRules
from tournaments.engine.scores import POINTS_IN_SETS, Game, Line, Scoreline
from tournaments.engine.scoring.chess import DRAW
from tournaments.engine.scoring.games import winners_of
from tournaments.engine.scoring.sets import winning_score
from tournaments.engine.scoring.terms import Terms
from tournaments.exchange.reading.cells import Row
from tournaments.exchange.reading.scores import WON_LOST_DRAWN, in_one_cell, refuse_a_date

NOTHING = Scoreline((Line(), Line()))
MOST_SETS_WON = 5  # a higher number is a set's own score
HALF = r"1[/\u2044]2|0?[.,]50*"
BY_SIGNS = re.compile(r"(?!-[-: ]*-$)(\+|-|[01]f) ?[-:/]? ?(\+|-|[01]f)")  # two dashes are still to play
MATCH_TIE_BREAK = re.compile(r"[0-9)],? ?\[[0-9]{1,2}[-–:/][0-9]{1,2}\]$")
_LONGEST = 300
_DRAWN = re.compile(rf"({HALF}|=)( ?[-:/]? ?({HALF}|=))?|draw|remis")
_SIGNED = re.compile(r"(-?[0-9]{1,7}) ?[-:] ?(-?[0-9]{1,7})")
_PAIR = r"([0-9]{1,4})(?: ?[-:] ?|/)([0-9]{1,4})"
_GAME = re.compile(rf"{_PAIR}|\?")
_TIE_BREAK = re.compile(rf"{_PAIR} ?[(\[]{_PAIR}[)\]]")
_PERIODS = re.compile(rf" ?\({_PAIR}([,;/| ]+{_PAIR})+\)")
_LOSERS_POINTS = re.compile(r"(?:^|(?<=\())[-+]?[0-9]{1,2}(, ?[-+]?[0-9]{1,2})+(?=\)?$)")


def side_in(row: Row, column: str, terms: Terms) -> Line:
    """Return one side's score, from a column of its own."""
    text, (least, most) = row.plain(column), terms.sport.scores
    if terms.scoring.name == "chess" and re.fullmatch(f"{HALF}|=", text):
        return DRAW.lines[0]
    if least == 0:
        refuse_a_date(row, column)
    if (score := row.whole_number(column)) == -1 and terms.sport.scoring != "goals":
        return Line(forfeit=True)
    if score is not None and not least <= score <= most:
        message = _("“%%s” is not between %(least)d and %(most)d.")
        raise row.refusal(column, message % {"least": least, "most": most})
    return Line(score)


def result_in(row: Row, column: str, terms: Terms, *, is_a_set: bool = False) -> Scoreline:
    """Return it in the cell's order. `is_a_set` says that a low score is one that was broken off."""
    text, scoring = row.plain(column)[:_LONGEST].removeprefix("'"), terms.scoring.name
    if text in ("", "*"):
        return NOTHING
    if (signs := BY_SIGNS.fullmatch(text)) and {*signs.groups()} & {"-", "0f"}:
        return Scoreline(tuple(Line(forfeit=sign in ("-", "0f")) for sign in signs.groups()))
    if signed := _SIGNED.fullmatch(text):
        scores = int(signed[1]), int(signed[2])
        if min(scores) == -1 and terms.sport.scoring != "goals":  # a disqualification
            return Scoreline(tuple(Line(forfeit=score < 0) for score in scores))
        if terms.sport.scores[0] < 0 and not re.match("0[0-9]", text):
            return Scoreline.of(*scores)
    if scoring == "chess" and _DRAWN.fullmatch(text):
        return DRAW
    if scoring == "chess" and column == "score" and re.fullmatch(r"[01]([.,]0+)?", text):  # White's alone
        return Scoreline.of(int(text[0]), 1 - int(text[0]))
    if scoring == "games" and (three := WON_LOST_DRAWN.fullmatch(text.removesuffix(" draw"))):
        return replace(Scoreline.of(int(three[1]), int(three[2])), drawn_games=int(three[3]))
    if scoring in ("sets", "games") and re.search("[0-9]", text):
        refuse_a_date(row, column)
        return _in_sets(row, column, text, terms.sport.sets, is_a_set=is_a_set)
    if _PERIODS.search(text):
        row = replace(row, cells={column: _PERIODS.sub("", text)})
    return in_one_cell(row, column)


def _in_sets(row: Row, column: str, text: str, rules: SetRules | None, *, is_a_set: bool) -> Scoreline:
    """It has the sets or games won, each one's score, or the first and then the second or their totals."""
    if rules and (short := _LOSERS_POINTS.search(text)):
        text = text.replace(short[0], " ".join(_in_full(one.strip(), rules) for one in short[0].split(",")))
    text = re.sub(r" ?\([0-9]{1,2}\)", "", text)  # the loser's points in a tie-break
    if rules and rules.cap == rules.target + 1:
        text = _TIE_BREAK.sub(_without_its_tie_break, text)
    found = list(_GAME.finditer(text))
    if not found or _GAME.sub("", text).strip(" ,;/|()[]"):
        example = "6-4 7-6(5)" if rules and rules.cap == rules.target + 1 else "11-7, 9-11, 11-5"
        raise row.refusal(column, _("“%%s” is not a score like 2-1, or like %s.") % example)
    first, *rest = games = [(int(one[1]), int(one[2])) if one[1] else None for one in found]
    if first is None or (rules and max(first) > MOST_SETS_WON and (rest or max(first) >= rules.target)):
        is_the_score = False
    elif rest:
        is_set_apart = bool(re.match(r" ?[(/|]", text[found[0].end() :]))
        is_the_score = is_set_apart or bool(rules and first == sets_won(rest))
    else:
        is_the_score = not is_a_set and bool(rules or column != "games")
    if not (first and is_the_score):
        return replace(NOTHING, games=tuple(games))
    if len(rest) > 2 and rest[0] == tuple(map(sum, zip(*filter(None, rest[1:]), strict=True))):
        del rest[0]
    return replace(Scoreline.of(*first), games=tuple(rest))


def sets_won(games: list[Game] | tuple[Game, ...]) -> tuple[int, int]:
    winners = winners_of(games)
    return winners.count(0), winners.count(1)


def with_totals_told_apart(scoreline: Scoreline) -> Scoreline:
    """One pair beside a score of several sets, as in `3:2 / 108:109`, is the points in all."""
    match scoreline.games:
        case [(int(), int()) as totals] if sum(line.score or 0 for line in scoreline.lines) > 1:
            lines = zip(scoreline.lines, totals, strict=True)
            return Scoreline(tuple(replace(line, details={POINTS_IN_SETS: own}) for line, own in lines))
    return scoreline


def _in_full(short: str, rules: SetRules) -> str:
    """Table tennis writes 11-7 as 7, and 7-11 as -7."""
    lost = abs(int(short))
    won = winning_score(lost, rules)
    return f"{lost}-{won}" if short.startswith("-") else f"{won}-{lost}"


def _without_its_tie_break(found: re.Match[str]) -> str:
    behind, ahead = sorted((int(found[1]), int(found[2])))
    if (behind, ahead) == (0, 1) and found.start():  # which stands for the match tie-break that follows
        return f"{found[3]}-{found[4]}"
    return f"{found[1]}-{found[2]}" if ahead - behind == 1 and ahead > 3 else found[0]
