"""Tells a match, and gives its result."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from common.text import gettext as _
from games.core.game import MatchResult, SideResult, Step
from games.wizards_cup.duels import Duels
from games.wizards_cup.reading import Reading
from games.wizards_cup.scoring import is_final_score
from games.wizards_cup.state import Contest, Round, State
from games.wizards_cup.table import SIDES, Report, Strength, Verdict
from games.wizards_cup.wording import owned

_PIECES = {"power": "★", "element": "◆", "value": "#"}


def verdict_text(state: State, verdict: Verdict) -> str:
    titles = [
        player.name if card is None else owned(player.name, state.pack.wizards[card].name)
        for player, card in zip(state.players, verdict.cards, strict=True)
    ]
    first = verdict.winner or 0
    if verdict.winner is None:
        text = _("%(first)s and %(second)s both lose: %(reason)s.")
    else:
        text = _("%(first)s beats %(second)s: %(reason)s.")
    return text % {"first": titles[first], "second": titles[1 - first], "reason": verdict.reason}


def duel_text(state: State, report: Report) -> str:
    return " ".join([*report.before, verdict_text(state, report.verdict), *report.after])


def round_text(state: State, played: Round) -> str:
    if played.winners[1:]:
        return _("Both run out of Wizards, and each takes a Victory token.")
    return _("%s takes a Victory token.") % state.players[played.winners[0]].name


def contest_text(state: State, contest: Contest) -> str:
    totals = state.totals(contest)
    if contest.winner is None:
        assert totals
        return _("The game is shared: 2–2, and both teams total %d.") % totals[0]
    name = state.players[contest.winner].name
    if totals is None:
        return _("%(name)s wins the game 2–%(tokens)d.") % {"name": name, "tokens": min(contest.tokens)}
    if totals[0] == totals[1]:
        return _("Game after game has been shared, so this one goes to %s by lot.") % name
    text = _("%(name)s wins the game at 2–2 with the lower total Value, %(lower)d against %(higher)d.")
    return text % {"name": name, "lower": min(totals), "higher": max(totals)}


def round_title(state: State, game: int, number: int) -> str:
    if state.contests[1:] or state.options.best_of > 1:
        return _("Game %(game)d, round %(number)d") % {"game": game, "number": number}
    return _("Round %d") % number


def _wizard(state: State, card: int, strength: Strength | None) -> dict[str, Any]:
    """Return it as it fights, with what is printed on it wherever a power has changed that."""
    wizard = state.pack.wizards[card]
    printed = Strength(wizard.value, wizard.element)._asdict()
    fought = strength._asdict() if strength else printed
    changed = {f"printed_{key}": was for key, was in printed.items() if was != fought[key]}
    return {"name": wizard.name, **fought, **changed}


def _duel(
    state: State,
    cards: Sequence[int | None],
    strengths: Sequence[Strength | None],
    verdict: Verdict | None = None,
) -> list[dict[str, Any]]:
    """Return a step's `sides`. With no verdict, the duel waits for a choice."""
    sides: list[dict[str, Any]] = [
        {
            "wizard": None if card is None else _wizard(state, card, strength),
            "won": verdict and verdict.winner == side,
        }
        for side, (card, strength) in enumerate(zip_longest(cards, strengths))
    ]
    sides[0]["reason"] = verdict and verdict.reason
    return sides


def _round(state: State, title: str, tokens: Sequence[int], reports: Sequence[Report]) -> Iterator[Step]:
    opening: list[dict[str, Any]] = [
        {"round": title, "tokens": held, "wizard": None, "won": None, "beaten": []} for held in tokens
    ]
    opening[0]["reason"] = None
    yield Step(side=None, piece="▸", text=_("%s begins.") % title, sides=opening)
    beaten: list[list[str]] = [[], []]
    for report in reports:
        verdict = report.verdict
        text, sides = duel_text(state, report), _duel(state, verdict.cards, verdict.strengths, verdict)
        for side, names in zip(sides, beaten, strict=True):
            if side["wizard"] and not side["won"]:
                names.append(side["wizard"]["name"])
                side["beaten"] = list(names)
        yield Step(side=verdict.winner, piece=_PIECES[verdict.by], text=text, sides=sides)


def steps_of(state: State) -> Iterator[Step]:
    """Tell the match as far as it has been played."""
    for game, contest in enumerate(state.contests, 1):
        tokens = [0, 0]
        for number, played in enumerate(contest.rounds, 1):
            yield from _round(state, round_title(state, game, number), tokens, played.reports)
            tokens = [held + (side in played.winners) for side, held in enumerate(tokens)]
            taker = None if played.winners[1:] else played.winners[0]
            sides = [{"tokens": held} for held in tokens]
            yield Step(side=taker, piece="●", text=round_text(state, played), sides=sides)
        if is_final_score(tokens):
            yield Step(side=contest.winner, piece="{}–{}".format(*tokens), text=contest_text(state, contest))
    if table := state.table:
        title = round_title(state, len(state.contests), len(state.contests[-1].rounds) + 1)
        yield from _round(state, title, state.contests[-1].tokens, table.reports)
        duels = Duels(state.pack.wizards, table)
        if asked := [_("%s may use its power.") % duels.title(caster) for caster in table.due]:
            sides = _duel(state, table.zones, Reading(state.pack.wizards, table).strengths())
            yield Step(side=None, piece="?", text=" ".join([*table.duel.before, *asked]), sides=sides)


def match_result(state: State) -> MatchResult:
    account = list(steps_of(state))
    if state.options.best_of == 1:
        return MatchResult(1, tuple(_in_one_game(state, side) for side in SIDES), account)
    counted = [contest for contest in state.contests if contest.winner is not None]
    games = tuple(None if contest.teams else (contest.tokens[0], contest.tokens[1]) for contest in counted)
    return MatchResult(1, tuple(SideResult(side, state.games_won[side]) for side in SIDES), account, games)


def _in_one_game(state: State, side: int) -> SideResult:
    contest = state.contests[-1]
    if (totals := state.totals(contest)) is None:
        return SideResult(side, contest.tokens[side])
    place = None if contest.winner is None else 1 + (side != contest.winner)
    return SideResult(side, contest.tokens[side], place=place, details={"total_value": totals[side]})
