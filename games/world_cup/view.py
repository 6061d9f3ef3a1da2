"""What one seat, or an onlooker, can see. Scores are `[goals, penalties]`."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from common.text import gettext as _
from games.core.game import REFEREE, View
from games.world_cup.layout import Half, KnockoutGame
from games.world_cup.managers import BANK, Roll, as_names
from games.world_cup.scoring import total_of
from games.world_cup.state import Phase, State


class Sight:
    def __init__(self, state: State, seat: int | None) -> None:
        self._state, self._seat = state, seat
        self._tournament, self._phase = state.tournament, state.phase
        self._revealed, self._eliminated = self._tournament.revealed(), self._tournament.eliminated()
        self._own = [] if seat is None else state.teams_of(seat)

    def view(self) -> View:
        state, still_in = self._state, self._state.still_in()
        laying = bool(still_in) and self._phase in (Phase.GROUPS, Phase.FILLING)
        return {
            "board": state.board,
            "phase": self._phase.value,
            "cards_per_field": state.options.cards_per_field,
            "deck": sum(map(len, state.deck)),
            "hand": [] if self._seat is None else sorted(map(list, state.hands[self._seat]), reverse=True),
            "teams": [self._team(team) for team in self._own],
            "hint": self._hint() if laying and state.turn == self._seat else None,
            "managers": [
                {
                    "name": name,
                    "you": seat == self._seat,
                    "cards": len(state.hands[seat]),
                    "turn": laying and seat == state.turn,
                    "out": seat not in still_in,
                }
                for seat, name in enumerate(state.managers)
            ],
            "standings": self._standings() if self._phase is Phase.OVER else None,
            "groups": [
                {"name": group, "fields": [self._group_field(team) for team in state.layout.teams_in(group)]}
                for group in state.layout.groups
            ],
            "rounds": [
                [self._game(game) for game in games]
                for _round, games in groupby(state.layout.games, attrgetter("round"))
            ],
        }

    def _standings(self) -> dict[str, Any]:
        state = self._state
        owners = as_names(state.owners, state.managers)
        roll = Roll(state.managers, state.teams, state.ratings, owners)
        return roll.summary(self._tournament.finishes(), state.worth, state.options.team_scoring, over=True)

    def _hint(self) -> str:
        if self._phase is Phase.GROUPS and not self._state.owes_knockout_card:
            return _("Tap a card, then a team’s field in a group.")
        return _("Tap a card, then a half-field in the knockout.")

    def _team(self, team: int) -> dict[str, Any]:
        state, manager = self._state, None
        if team in self._revealed:
            manager = BANK if (owner := state.owners[team]) is None else state.managers[owner]
        return {
            "name": state.teams[team],
            "rating": list(state.ratings[team]),
            "yours": team in self._own,
            "manager": manager,
            "eliminated": team in self._eliminated,
        }

    def _field(self, name: str, team: int | None) -> dict[str, Any]:
        """The total counts only the cards that this seat can see."""
        state, cards, seen = self._state, [], []
        for index, (card, by) in enumerate(state.fields[name]):
            face_up = state.is_face_up(name, index)
            known = face_up or by == self._seat
            seen += [card] * known
            by_name = None if by == REFEREE else state.managers[by]
            cards.append({"by": by_name, "face_up": face_up, "card": list(card) if known else None})
        return {
            "field": name,
            "team": None if team is None else self._team(team),
            "cards": cards,
            "total": list(total_of(seen if team is None else [state.ratings[team], *seen])),
        }

    def _group_field(self, team: int) -> dict[str, Any]:
        name = self._state.layout.group_fields[team]
        order = self._state.progress.orders.get(name[0])
        return self._field(name, team) | {
            "place": order.index(team) + 1 if order else None,
            "knocked_out": team in self._eliminated and team not in self._state.progress.entries.values(),
        }

    def _game(self, game: KnockoutGame) -> dict[str, Any]:
        winner = self._state.progress.winners.get(game.number)
        halves = [self._half(half, winner) for half in game.halves]
        return {"number": game.number, "label": game.label, "decided": winner is not None, "halves": halves}

    def _half(self, half: Half, winner: int | None) -> dict[str, Any]:
        team = self._tournament.occupant(half)
        return self._field(half.field, team) | {
            "source": half.source,
            "entry": half.entry,
            "from_match": half.from_match,
            "takes_loser": half.takes_loser,
            "won": winner is not None and team == winner,
        }


def fields_in(view: View) -> dict[str, View]:
    in_groups = [field for group in view["groups"] for field in group["fields"]]
    halves = [half for games in view["rounds"] for game in games for half in game["halves"]]
    return {field["field"]: field for field in (*in_groups, *halves)}
