"""What one seat, or an onlooker, can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from games.core.game import View
from games.wizards_cup.account import contest_text, round_text, round_title, verdict_text
from games.wizards_cup.duels import Duels
from games.wizards_cup.elements import chart
from games.wizards_cup.planning import Planning
from games.wizards_cup.state import Contest, Phase, Round, State
from games.wizards_cup.table import SIDES, Report, Table
from games.wizards_cup.wording import power_text, type_name

_ROUNDS_RECALLED = 3


def view_of(state: State, seat: int | None) -> View:
    sight, contest, is_over = _Sight(state), state.contests[-1], state.phase is Phase.OVER
    just_ended = (
        state.contests[-1:] if is_over else state.contests[-2:-1] if state.phase is Phase.TEAM else []
    )
    return {
        "phase": state.phase.value,
        "over": is_over,
        "winner": None if state.winner is None else state.players[state.winner].name,
        "best_of": state.options.best_of,
        "title": round_title(state, len(state.contests), len(contest.rounds) + (not is_over)),
        "players": [sight.public(side) for side in SIDES],
        "table": sight.table(state.table) if state.table else None,
        "last_round": sight.last_round(),
        "last_game": sight.outcome(just_ended[0]) if just_ended else None,
        "chart": chart(),
        "you": None if seat is None else sight.private(seat),
        "hint": None if seat is None else sight.hint(seat),
    }


def _fought(played: Round, side: int) -> list[int]:
    cards = (report.verdict.cards[side] for report in played.reports)
    return [card for card in dict.fromkeys(cards) if card is not None]


@dataclass(frozen=True)
class _Sight:
    state: State

    def card(self, number: int | None) -> dict[str, Any] | None:
        return None if number is None else self.cards([number])[0]

    def cards(self, numbers: Iterable[int]) -> list[dict[str, Any]]:
        return [
            {"card": number, "name": wizard.name, "value": wizard.value, "element": wizard.element}
            | {"type": type_name(wizard.power.type), "text": power_text(wizard.power)}
            for number in numbers
            for wizard in [self.state.pack.wizards[number]]
        ]

    def names(self, numbers: Iterable[int]) -> list[str]:
        return [self.state.pack.wizards[number].name for number in numbers]

    def asked(self) -> list[int]:
        return Duels(self.state.pack.wizards, self.state.table).asked if self.state.table else []

    def is_choosing(self, seat: int) -> bool:
        if self.state.phase in (Phase.DUELS, Phase.OVER):
            return seat in self.asked()
        return not self.state.players[seat].is_ready

    def public(self, seat: int) -> dict[str, Any]:
        player = self.state.players[seat]
        return {
            "name": player.name,
            "tokens": self.state.contests[-1].tokens[seat],
            "games_won": self.state.games_won[seat],
            "drawn": self.card(player.drawn),
            "choosing": self.is_choosing(seat),
        }

    def duels(self, reports: Sequence[Report]) -> list[dict[str, Any]]:
        return [
            {
                "sides": [
                    {"wizard": self.card(card), "won": side == report.verdict.winner}
                    for side, card in enumerate(report.verdict.cards)
                ],
                "winner": report.verdict.winner,
                "by": report.verdict.by,
                "reason": report.verdict.reason,
                "before": list(report.before),
                "after": list(report.after),
            }
            for report in reports
        ]

    def table(self, table: Table) -> dict[str, Any]:
        decided = [verdict_text(self.state, table.duel.verdict)] if table.duel.verdict else []
        return {
            "sides": [
                {
                    "name": side.name,
                    "zone": self.card(side.zone),
                    "deck": len(side.deck),
                    "waiting": side.waiting is not None,
                    "discards": self.cards(reversed(side.discards)),
                }
                for side in table.sides
            ],
            "notes": [*table.duel.before, *decided, *table.duel.after],
            "duels": self.duels(table.reports),
        }

    def last_round(self) -> dict[str, Any] | None:
        """It may be the last game's."""
        for game, contest in reversed(list(enumerate(self.state.contests, 1))):
            if contest.rounds:
                played = contest.rounds[-1]
                return {
                    "title": round_title(self.state, game, len(contest.rounds)),
                    "outcome": round_text(self.state, played),
                    "duels": self.duels(played.reports),
                    "discards": [self.names(reversed(pile)) for pile in played.discards],
                }
        return None

    def outcome(self, contest: Contest) -> dict[str, Any]:
        shown = zip(self.state.players, contest.teams or [], self.state.totals(contest) or [], strict=False)
        return {
            "outcome": contest_text(self.state, contest),
            "teams": [
                {"name": p.name, "cards": self.cards(team), "total": total} for p, team, total in shown
            ],
        }

    def private(self, seat: int) -> dict[str, Any]:
        state, player = self.state, self.state.players[seat]
        order, waiting = player.order, [card for card in player.team if card not in player.order]
        if state.table:
            side = state.table.sides[seat]
            order, waiting = side.deck, [] if side.waiting is None else [side.waiting]
        return {
            "seat": seat,
            "team": self.cards(player.team),
            "total": sum(state.pack.wizards[card].value for card in player.team),
            "reserve": self.cards(state.reserve(seat)),
            "order": self.cards(order),
            "unplaced": self.cards(waiting),
            "picking": Planning(state, seat).picking,
            "leaving": player.leaving,
            "question": self.card(self.question(seat)),
            "earlier": self.earlier(),
            # For programs: every Wizard as the pack has it, by number.
            "wizards": state.pack.model_dump(mode="json", exclude_defaults=True)["wizards"],
        }

    def earlier(self) -> list[dict[str, Any]]:
        """For programs: the cards that the match's latest rounds showed, by number and in order."""
        contests = self.state.contests
        rounds = [(played, contest is contests[-1]) for contest in contests[-2:] for played in contest.rounds]
        return [
            {
                "this_game": is_this_game,
                "sides": [
                    {"fought": _fought(played, side), "discards": list(played.discards[side])}
                    for side in SIDES
                ],
            }
            for played, is_this_game in rounds[-_ROUNDS_RECALLED:]
        ]

    def question(self, seat: int) -> int | None:
        if self.state.table and seat in self.asked():
            return dict(self.state.table.due)[seat]
        return None

    def hint(self, seat: int) -> str | None:
        if (card := self.question(seat)) is not None:
            wizard = self.state.pack.wizards[card]
            return f"{wizard.name}. {power_text(wizard.power)}"
        return Planning(self.state, seat).hint() if self.is_choosing(seat) else None
