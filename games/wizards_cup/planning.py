"""A player's secret choices, a card at a time: the team, its order and the swap."""

from collections.abc import Iterable
from dataclasses import dataclass

from common.text import gettext as _
from games.core.game import Action
from games.wizards_cup.pack import DECK_SIZE, TEAM_SIZE
from games.wizards_cup.state import Phase, Player, State


@dataclass(frozen=True)
class Planning:
    state: State
    seat: int

    @property
    def player(self) -> Player:
        return self.state.players[self.seat]

    @property
    def picking(self) -> str | None:
        """The key of the actions that pick a card, if the player is at such a step."""
        player = self.player
        match self.state.phase:
            case _ if player.is_ready:
                return None
            case Phase.TEAM if len(player.team) < TEAM_SIZE:
                return "choose"
            case Phase.ORDER if len(player.order) < DECK_SIZE:
                return "next"
            case Phase.SWAP if not player.is_keeping:
                return "swap_out" if player.leaving is None else "swap_in"
        return None

    def actions(self) -> list[Action]:
        return [] if self.player.is_ready else [*self._ways_on(), *self._ways_back()]

    def _ways_on(self) -> list[Action]:
        player = self.player
        match self.picking:
            case "choose":
                return self._each(self.state.reserve(self.seat), "choose", _("Choose %s"))
            case "next":
                unplaced = (card for card in player.team if card not in player.order)
                return self._each(unplaced, "next", _("Put %s next"))
            case "swap_out":
                # Keeping is confirmed, so as to take two moves like a swap: anyone can count them.
                keep: Action = {"label": _("Keep the team"), "keep": True}
                return [keep, *self._each(player.team, "swap_out", _("Swap out %s"))]
            case "swap_in":
                return self._each(self.state.reserve(self.seat), "swap_in", _("Swap in %s"))
        label = _("Confirm the order") if self.state.phase is Phase.ORDER else _("Confirm the team")
        return [{"label": label, "confirm": True}]

    def _ways_back(self) -> list[Action]:
        restart: Action = {"label": _("Start again"), "restart": True}
        if self.state.phase is Phase.SWAP:
            return [] if self.picking == "swap_out" else [restart]
        chosen = self.player.team[1:] if self.state.phase is Phase.TEAM else self.player.order
        take_back = self._each(chosen[-1:], "take_back", _("Take back %s"))
        return [*take_back, restart] if chosen[1:] else take_back

    def _each(self, cards: Iterable[int], key: str, label: str) -> list[Action]:
        return [{"label": label % self.state.pack.wizards[card].name, key: card} for card in cards]

    def apply(self, action: Action) -> list[str]:
        """The others learn only that the player has finished."""
        player, phase = self.player, self.state.phase
        match action:
            case {"choose": card}:
                player.team.append(card)
            case {"next": card}:
                player.order.append(card)
            case {"take_back": card}:
                (player.team if phase is Phase.TEAM else player.order).remove(card)
            case {"restart": True}:
                player.team = [player.drawn] if phase is Phase.TEAM else player.team
                player.order, player.leaving, player.is_keeping = [], None, False
            case {"keep": True}:
                player.is_keeping = True
            case {"swap_out": card}:
                player.leaving = card
            case {"swap_in": card}:
                player.team = [card if held == player.leaving else held for held in player.team]
                return self._finish()
            case {"confirm": True}:
                return self._finish()
        return []

    def _finish(self) -> list[str]:
        player = self.player
        player.is_ready, player.leaving, player.is_keeping = True, None, False
        text = {
            Phase.TEAM: _("%s has chosen a team."),
            Phase.ORDER: _("%s has put a deck in order."),
            Phase.SWAP: _("%s is ready for the next round."),
        }[self.state.phase]
        return [text % player.name]

    def hint(self) -> str:
        player, phase = self.player, self.state.phase
        if phase is Phase.TEAM:
            left = TEAM_SIZE - len(player.team)
            return _("Choose your team: %d to go.") % left if left else _("Confirm your team, or change it.")
        if phase is Phase.ORDER:
            if len(player.order) == DECK_SIZE:
                return _("Confirm the order. The card left over is your Waiting card.")
            return _("Choose card %d of 5. Card 1 duels first.") % (len(player.order) + 1)
        if player.leaving is not None:
            return _("Choose who replaces %s.") % self.state.pack.wizards[player.leaving].name
        if player.is_keeping:
            return _("Confirm that you keep your team.")
        return _("Swap out one Wizard, or keep your team.")
