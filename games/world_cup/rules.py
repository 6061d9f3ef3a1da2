"""How a game moves on. Each step adds what the table saw to the move's account."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from common.chance import Chance
from common.text import gettext as _
from games.core.game import REFEREE
from games.world_cup.layout import THIRDS_THROUGH, KnockoutGame, lay_out
from games.world_cup.line_up import board_for, draw_owners, placed_by_rating, teams_of_the_year
from games.world_cup.options import WorldCupOptions
from games.world_cup.pack import WorldCupPack
from games.world_cup.scoring import Score, best_first
from games.world_cup.state import HAND_SIZE, Laid, Phase, State


def deal(options: WorldCupOptions, pack: WorldCupPack, managers: Sequence[str], chance: Chance) -> State:
    board, teams = board_for(options, len(options.teams)), options.teams
    if not teams:
        listed = teams_of_the_year(options, pack)
        teams = [listed[team] for team in placed_by_rating([pack.rating(name) for name in listed], chance)]
    layout = lay_out(board, pack.board(board).bracket)
    dealer = chance.below(len(managers))
    state = State(
        options=options,
        board=board,
        bracket=pack.board(board).bracket,
        worth=pack.board(board).points,
        managers=list(managers),
        teams=list(teams),
        ratings=[pack.rating(name) for name in teams],
        owners=draw_owners(options, board, len(managers), chance),
        hands=[[] for _manager in managers],
        deck=[pack.deck()],
        fields={name: [] for name in (*layout.group_fields, *layout.half_fields)},
        turn=(dealer + 1) % len(managers),
    )
    for seat in range(len(managers)):
        Move(state, chance).draw(seat, HAND_SIZE)
    return state


def open_fields(state: State) -> list[str]:
    """Where the seat whose turn it is may lay its next card."""
    to_a_group = state.phase is Phase.GROUPS and not state.owes_knockout_card
    return state.with_room(state.layout.group_fields if to_a_group else state.layout.half_fields)


def field_title(state: State, name: str) -> str:
    layout = state.layout
    if name[0] in layout.groups:
        return f"{state.teams[layout.group_fields.index(name)]} ({name})"
    game = layout.game(int(name[:-1]))
    half = game.halves[name.endswith("b")]
    team = state.tournament.occupant(half)
    return f"{half.source if team is None else state.teams[team]} ({game.label}, {name})"


@dataclass
class Move:
    state: State
    chance: Chance
    account: list[str] = field(default_factory=list)

    def lay(self, card: Score, name: str) -> None:
        state, seat, in_groups = self.state, self.state.turn, self.state.phase is Phase.GROUPS
        state.hands[seat].remove(card)
        state.fields[name].append(Laid(card, seat))
        seen = str(card) if state.is_face_up(name, len(state.fields[name]) - 1) else _("a face-down card")
        about = {"manager": state.managers[seat], "card": seen, "field": field_title(state, name)}
        self.account.append(_("%(manager)s puts %(card)s on %(field)s.") % about)
        state.owes_knockout_card = name in state.layout.group_fields and bool(state.hands[seat])
        if not state.owes_knockout_card:
            self.draw(seat, 2 if in_groups else 1)
            self._decide_groups()
            self._pass_turn()

    def fill_from_the_deck(self) -> None:
        """For when every manager is out."""
        state = self.state
        self.account.append(_("Nobody is left to play, so the open places are filled from the deck."))
        for group in state.layout.groups:  # one by one, since a decided group may give its cards back
            self._fill([state.layout.group_fields[team] for team in state.layout.teams_in(group)])
            self._decide_groups()
        self._fill(state.layout.half_fields)

    def decide(self, game: KnockoutGame) -> None:
        state, tournament = self.state, self.state.tournament
        teams = tournament.teams_in(game)
        totals = {team: state.total(team, half.field) for team, half in zip(teams, game.halves, strict=True)}
        winner, loser = best_first(tournament.by_label(teams), totals.__getitem__)
        state.progress.winners[game.number] = winner
        message = _("%(label)s: %(winner)s beat %(loser)s, %(high)s to %(low)s.")
        if totals[winner] == totals[loser]:
            message = _("%(label)s: %(winner)s beat %(loser)s by the higher label, level on %(high)s.")
        about = {"winner": self._owned(winner), "loser": self._owned(loser), "label": game.label}
        self.account.append(message % {**about, "high": totals[winner], "low": totals[loser]})

    def draw(self, seat: int, count: int) -> None:
        hand = self.state.hands[seat]
        for _card in range(min(count, HAND_SIZE - len(hand))):
            if self.state.deck:
                hand.append(self._top_card())

    def _top_card(self) -> Score:
        pile = self.state.deck[0]
        card = pile.pop(self.chance.below(len(pile)))
        if not pile:
            del self.state.deck[0]
        return card

    def _fill(self, fields: list[str]) -> None:
        while with_room := self.state.with_room(fields):
            self.state.fields[with_room[0]].append(Laid(self._top_card(), REFEREE))

    def _pass_turn(self) -> None:
        state = self.state
        while state.phase in (Phase.GROUPS, Phase.FILLING) and (seats := state.still_in()):
            state.turn = seats[0]
            if state.hands[state.turn]:
                return
            self.account.append(_("%s has no cards, and misses a turn.") % state.managers[state.turn])
            self.draw(state.turn, 2 if state.phase is Phase.GROUPS else 1)

    def _decide_groups(self) -> None:
        state, layout = self.state, self.state.layout
        unfinished = {name[0] for name in state.with_room(layout.group_fields)}
        due = [group for group in layout.groups if group not in {*unfinished, *state.progress.orders}]
        if not due or (unfinished and not state.tournament.decides_groups_one_by_one):
            return
        in_before = state.still_in()
        for group in due:
            self._decide_group(group)
        if not unfinished and THIRDS_THROUGH[state.board]:
            self._rank_thirds()
        if gone := sorted(state.tournament.revealed()):
            self.account.append(_("Eliminated: %s.") % ", ".join(map(self._owned, gone)))
        out = sorted(set(in_before) - set(state.still_in()))
        self.account += [_("%s has no team left, and is out.") % state.managers[seat] for seat in out]
        if state.board == "world-cup":
            self._return_cards(out)

    def _decide_group(self, group: str) -> None:
        state = self.state
        order = state.progress.orders[group] = best_first(state.layout.teams_in(group), state.group_total)
        state.progress.entries |= {f"{group}1": order[0], f"{group}2": order[1]}
        self.account.append(_("Group %(group)s: %(order)s.") % {"group": group, "order": self._totals(order)})

    def _rank_thirds(self) -> None:
        state = self.state
        thirds = (state.progress.orders[group][2] for group in state.layout.groups)
        through = best_first(thirds, state.group_total)[: THIRDS_THROUGH[state.board]]
        state.progress.entries |= {f"X{rank}": team for rank, team in enumerate(through, 1)}
        self.account.append(_("Best thirds: %s.") % self._totals(through))

    def _return_cards(self, out: Iterable[int]) -> None:
        state = self.state
        pile: list[Score] = []
        for order in state.progress.orders.values():
            for team in order:
                name = state.layout.group_fields[team]
                if name not in state.returned and (team != order[2] or state.phase is not Phase.GROUPS):
                    state.returned.append(name)
                    pile += state.cards_on(name)
        for seat in out:
            pile += state.hands[seat]
            state.hands[seat] = []
        state.returned.sort()
        state.deck.append(sorted(pile))
        self._refill_hands()

    def _refill_hands(self) -> None:
        seats, hands = self.state.still_in(), self.state.hands
        first = min(range(len(seats)), key=lambda index: len(hands[seats[index]]), default=0)
        for seat in (seats[first:] + seats[:first]) * HAND_SIZE:
            self.draw(seat, 1)

    def _owned(self, team: int) -> str:
        owner = self.state.owners[team]
        return f"{self.state.teams[team]} ({_('bank') if owner is None else self.state.managers[owner]})"

    def _totals(self, teams: Iterable[int]) -> str:
        return ", ".join(f"{self.state.teams[team]} {self.state.group_total(team)}" for team in teams)
