"""One player's Deck Phase."""

from dataclasses import dataclass

from common.chance import Chance
from common.text import gettext as _
from games.challengers.beach import Beach, Half, Reading
from games.challengers.effects import Deed, Effect
from games.challengers.pack import DraftOption
from games.challengers.scoring import FINAL
from games.challengers.state import TRAINER, Owed, Player, State, Task
from games.challengers.wording import option_text
from games.core.game import Action

CARDS_DRAWN = 5
_MOST_SIDE_DRAWS = 20  # in one Deck Phase, since a card drawn by an effect may have the same effect


@dataclass(frozen=True)
class Draft:
    state: State
    seat: int

    @property
    def player(self) -> Player:
        return self.state.players[self.seat]

    @property
    def options(self) -> tuple[DraftOption, ...]:
        return self.state.pack.draft[self.player.round - 1]

    def actions(self) -> list[Action]:
        player = self.player
        if player.owed:
            return self._choices()
        if player.task is Task.TRAINER:
            trainers = self.state.pack.trainers
            return [{"label": _("Keep %s") % trainers[card].name, "keep": card} for card in player.trainers]
        if player.task is Task.OPTION:
            return [
                {"label": option_text(option), "option": index} for index, option in enumerate(self.options)
            ]
        if player.task is Task.PICKING:
            redraw = [] if player.has_redrawn else [{"label": _("Redraw"), "redraw": True}]
            stop = {"label": _("Pick no more"), "stop": True}
            return [*self._for_each(player.offer, _("Pick %s"), "pick"), *redraw, *self._trainer(), stop]
        if player.task is Task.TRIMMING:
            removals = self._for_each(player.deck if player.deck[1:] else [], _("Remove %s"), "remove")
            return [{"label": _("Ready for the match"), "ready": True}, *removals]
        return []

    def apply(self, action: Action, chance: Chance) -> list[str]:
        player, told = self.player, list[str]()
        if player.owed:
            self._choose(action)
        elif "keep" in action:
            player.trainers, player.task = [action["keep"]], Task.OPTION
            told.append(_("keeps the Trainer %s") % self.state.pack.trainers[action["keep"]].name)
        elif "option" in action:
            told.append(self._take(self.options[action["option"]], chance))
        elif "pick" in action:
            player.picks_left -= 1
            self._pick(player.offer, action["pick"])
            told.append(_("picks a card"))
        elif "redraw" in action:
            count, player.has_redrawn = len(player.offer), True
            self._put_back(player.offer)
            player.offer = sorted(self.state.piles[player.level].draw(count, chance))
            told.append(_("redraws"))
        elif "trainer" in action:
            player.trainer_is_used = True
            player.owed.append(Owed(TRAINER, 0))
            told.append(_("calls on their Trainer"))
        elif "remove" in action:
            self._remove(action["remove"])
            told.append(_("removes a card"))
        elif "ready" in action:
            player.task = Task.READY
            told.append(_("is ready"))
        else:
            player.picks_left = 0
        return [f"{player.name} {text}." for text in told] + self.carry_on(chance)

    def carry_on(self, chance: Chance) -> list[str]:
        """Takes every step that leaves the player no choice."""
        player, told = self.player, []
        if player.task is Task.OPTION and player.round == FINAL:
            player.task = Task.TRIMMING
        elif player.task is Task.OPTION and len(self.options) == 1:
            told.append(f"{player.name} {self._take(self.options[0], chance)}.")
        while player.owed and len(choices := self._choices()) < 2:
            if choices:
                self._choose(choices[0])
            else:
                self._settle(player.owed[0], chance)
        if player.task is Task.PICKING and not (player.owed or (player.picks_left and player.offer)):
            self._put_back(player.offer)
            player.task, player.picks_left = Task.TRIMMING, 0
        return told

    def _for_each(self, cards: list[int], label: str, key: str) -> list[Action]:
        known = self.state.pack.cards
        return [{"label": label % f"{known[c].name} ({known[c].power})", key: c} for c in sorted(set(cards))]

    def _trainer(self) -> list[Action]:
        player = self.player
        if (
            not player.trainers
            or player.trainer_is_used
            or self._effect(Owed(TRAINER, 0)).when != "activated"
        ):
            return []
        return [
            {"label": _("Call on %s") % self.state.pack.trainers[player.trainers[0]].name, "trainer": True}
        ]

    def _take(self, option: DraftOption, chance: Chance) -> str:
        player = self.player
        player.level, player.picks_left, player.has_redrawn = option.level, option.picks, False
        player.offer, player.task = (
            sorted(self.state.piles[option.level].draw(CARDS_DRAWN, chance)),
            Task.PICKING,
        )
        player.winnings.tokens += option.fans
        player.side_draws = 0
        return _("drafts %s") % option_text(option)

    def _pick(self, among: list[int], card: int) -> None:
        among.remove(card)
        self.player.deck = sorted([*self.player.deck, card])
        effects = enumerate(self.state.pack.cards[card].effects)
        self.player.owed[:0] = [Owed(card, index) for index, effect in effects if effect.when == "picked"]

    def _put_back(self, cards: list[int]) -> None:
        """A starter has no pile, and leaves the game."""
        while cards:
            card = cards.pop()
            if pile := self.state.piles.get(self.state.pack.cards[card].level):
                pile.discard([card])

    def _remove(self, card: int) -> None:
        self.player.deck.remove(card)
        self._put_back([card])

    # Effects

    def _effect(self, owed: Owed) -> Effect:
        pack = self.state.pack
        if owed.card == TRAINER:
            return pack.trainers[self.player.trainers[0]].effect
        return pack.cards[owed.card].effects[owed.effect]

    def _reading(self) -> Reading:
        """There is no opponent in a Deck Phase, and every card is in the deck."""
        return Reading(
            self.state.pack.cards, Beach([self.state.half_of(self.seat), Half("", [])], self.player.round, [])
        )

    def _removable(self, deed: Deed) -> list[int]:
        return self._reading().among(0, self.player.deck, deed.cards) if self.player.deck[1:] else []

    def _choices(self) -> list[Action]:
        player = self.player
        owed = player.owed[0]
        effect = self._effect(owed)
        if owed.deed is None:
            cost = effect.cost
            can_pay = not cost or cost.amount <= min(len(self._removable(cost)), len(player.deck) - 1)
            if effect.is_offered and can_pay and self._reading().times(0, effect):
                return [
                    {"label": _("Don't use its effect"), "use": False},
                    {"label": _("Use its effect"), "use": True},
                ]
            return []
        deed = effect.steps[owed.deed]
        if deed.do != "move":
            return self._for_each(player.side_offer, _("Pick %s"), "pick")
        removals = self._for_each(self._removable(deed), _("Remove %s"), "remove")[
            : 1 if deed.every else None
        ]
        return (
            [*removals, {"label": _("Remove no more"), "stop": True}] if removals and deed.up_to else removals
        )

    def _choose(self, choice: Action) -> None:
        player = self.player
        owed = player.owed.pop(0)
        if choice.get("use"):
            self._count_out(owed)
        elif "pick" in choice:
            self._pick(player.side_offer, choice["pick"])
            self._put_back(player.side_offer)
        elif "remove" in choice:
            deed = self._effect(owed).steps[owed.deed or 0]
            for card in self._removable(deed)[: len(player.deck) - 1] if deed.every else [choice["remove"]]:
                self._remove(card)
            if owed.amount > 1 and not deed.every:
                player.owed.insert(0, owed._replace(amount=owed.amount - 1))

    def _count_out(self, owed: Owed) -> None:
        effect = self._effect(owed)
        if times := self._reading().times(0, effect):
            self.player.owed[:0] = [
                owed._replace(deed=index, amount=deed.amount * (1 if deed is effect.cost else times))
                for index, deed in enumerate(effect.steps)
            ]

    def _settle(self, owed: Owed, chance: Chance) -> None:
        """For what is owed next, when it offers no choice."""
        player, effect = self.player, self._effect(owed)
        deed = None if owed.deed is None else effect.steps[owed.deed]
        if deed and deed.do == "draw-and-pick" and player.side_draws < _MOST_SIDE_DRAWS:
            player.side_draws += 1
            player.side_offer = sorted(self.state.piles[deed.level or ""].draw(owed.amount, chance))
            if player.side_offer:
                return
        player.owed.pop(0)
        if deed is None and not effect.is_offered:
            self._count_out(owed)
        elif deed and deed.do == "fans":
            player.winnings.tokens += owed.amount
        elif deed and deed.do == "extra-pick":
            player.picks_left += owed.amount
