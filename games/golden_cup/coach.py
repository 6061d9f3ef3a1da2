"""What one player's cards and purchases do to their team."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from common.chance import Chance
from common.text import gettext as _
from games.core.game import Action
from games.golden_cup.effects import LEVELS, Deed, Effect, Trigger
from games.golden_cup.match import Slot, Squad
from games.golden_cup.state import HAND_SIZE, Owed, Player, State
from games.golden_cup.tokens import improved, of_type, to_add, token_name

_CHANGES_TOKENS = ("add-token", "improve", "discard-token")


@dataclass(frozen=True)
class Coach:
    state: State
    player: Player
    account: list[str]

    def tell(self, text: str) -> None:
        self.account.append(f"{self.player.name} {text}.")

    def triggered(
        self, when: Trigger, cards: Collection[int | None] | None = None, about: str = ""
    ) -> list[Owed]:
        """In the order in which the cards were played. `about` is the icon, or what was developed."""
        among = self.player.champions if cards is None else [c for c in self.player.champions if c in cards]
        return [
            Owed(card, index)
            for card in among
            for index, effect in enumerate(self.state.pack.champions[card].effects)
            if effect.when == when and (effect.icon or effect.only or about) == about
        ]

    def total(self, owed: Iterable[Owed], kind: str) -> int:
        """What these effects add up to, in deeds of one kind."""
        effects = map(self._effect, owed)
        return sum(
            deed.amount * self.state.times(self.player, effect)
            for effect in effects
            for deed in effect.deeds
            if deed.do == kind
        )

    def income(self) -> int:
        """Counting it uses up the Sponsor tokens."""
        pack, player = self.state.pack, self.player
        coins = pack.stadium_income[LEVELS.index(player.stadium)] + player.sponsors
        player.sponsors = 0
        return max(0, min(coins + self.total(self.triggered("income"), "coins"), pack.most_coins))

    def refill_hand(self, chance: Chance) -> None:
        self.player.hand += self.state.decks[self.player.scout].draw(
            HAND_SIZE - len(self.player.hand), chance
        )

    def discard(self, card: int) -> None:
        self.state.decks[self.state.pack.champions[card].deck].discard([card])

    def play(self, card: int) -> None:
        player, champion = self.player, self.state.pack.champions[card]
        player.hand.remove(card)
        player.champions.append(card)
        self.tell(_("plays %s") % champion.name)
        on_icons = [owed for icon in champion.icons for owed in self.triggered("icon-played", about=icon)]
        on_icons.sort(key=lambda owed: (player.champions.index(owed.card), owed.effect))
        player.owed += self.triggered("played", [card]) + on_icons

    def add_token(self, value: int) -> None:
        if added := to_add(value, self.player.tokens, self.state.pack.tokens):
            self.player.tokens = sorted([*self.player.tokens, added])
            self.tell(_("adds %s") % token_name(added))

    def improvements(self, tokens: Iterable[int], steps: int) -> dict[int, int]:
        team, owned = self.player.tokens, self.state.pack.tokens
        return {
            value: better for value in sorted(set(tokens)) if (better := improved(value, steps, team, owned))
        }

    def improve(self, value: int, better: int) -> None:
        self.player.tokens.remove(value)
        self.player.tokens = sorted([*self.player.tokens, better])
        self.tell(
            _("improves %(token)s to %(better)s") % {"token": token_name(value), "better": token_name(better)}
        )

    # Effects

    def settle(self) -> None:
        """Does what is owed, as far as the first real choice."""
        owed = self.player.owed
        while owed:
            if owed[0].deed is None:
                owed[:1] = self._counted_out(owed[0])
            elif len(choices := self.choices()) > 1:
                return
            elif choices:
                self.choose(choices[0])
            else:
                self._do(owed.pop(0))

    def during_a_match(self, triggered: Iterable[Owed]) -> None:
        """The tokens are in the bag, so changes to them wait for the end of the match."""
        for owed in (deed for effect in triggered for deed in self._counted_out(effect)):
            if self._deed(owed).do in _CHANGES_TOKENS:
                self.player.owed.append(owed)
            else:
                self._do(owed)

    def choices(self) -> list[Action]:
        """For the deed that is next."""
        owed, champions = self.player.owed[0], self.state.pack.champions
        deed = self._deed(owed)
        tokens = sorted(set(of_type(self.player.tokens, deed.token)))
        if deed.do == "improve":
            label = _("Improve %(token)s to %(better)s")
            return [
                {
                    "label": label % {"token": token_name(old), "better": token_name(new)},
                    "improve": old,
                    "to": new,
                }
                for old, new in self.improvements(tokens, deed.amount).items()
            ]
        if deed.do == "discard-token":
            return [{"label": _("Discard %s") % token_name(value), "drop": value} for value in tokens]
        others = [
            card for card in self.player.champions if card != owed.card and deed.do == "discard-champion"
        ]
        return [{"label": _("Discard %s") % champions[card].name, "release": card} for card in others]

    def choose(self, choice: Action) -> None:
        player = self.player
        player.owed.pop(0)
        if "improve" in choice:
            self.improve(choice["improve"], choice["to"])
        elif "drop" in choice:
            player.tokens.remove(choice["drop"])
            self.tell(_("discards %s") % token_name(choice["drop"]))
        else:
            player.champions.remove(choice["release"])
            self.discard(choice["release"])
            self.tell(_("discards %s") % self.state.pack.champions[choice["release"]].name)

    def _counted_out(self, owed: Owed) -> list[Owed]:
        if owed.card not in self.player.champions:  # discarded since it was triggered
            return []
        effect = self._effect(owed)
        once = [owed._replace(deed=index) for index in range(len(effect.deeds))]
        return once * self.state.times(self.player, effect)

    def _do(self, owed: Owed) -> None:
        """Deeds that only change a number in a match or at income are added up by `total` instead."""
        deed, source = self._deed(owed), self.state.pack.champions[owed.card].name
        if deed.do == "fame":
            self.player.fame.add(self.state.round, source, deed.amount)
        elif deed.do == "sponsor":
            self.player.sponsors += deed.amount
        elif deed.do == "add-token" and deed.value:
            self.add_token(deed.value)

    def _effect(self, owed: Owed) -> Effect:
        return self.state.pack.champions[owed.card].effects[owed.effect]

    def _deed(self, owed: Owed) -> Deed:
        return self._effect(owed).deeds[owed.deed or 0]

    # Matches

    def squad(self) -> Squad:
        player, slotted = self.player, self.player.slots
        if player.is_automa:
            return Squad(player.name, player.tokens)
        defending = self.triggered("you-defend", slotted)
        return Squad(
            player.name,
            player.tokens,
            [self._slot(card) for card in player.in_slots],
            attack=self.total(self.triggered("you-attack", slotted), "attack"),
            opposing_attack=self.total(self.triggered("opponent-attacks", slotted), "attack"),
            defense_per_token=self.total(defending, "defense-per-token"),
            defense_per_attack=self.total(defending, "defense-per-attack"),
        )

    def _slot(self, card: int | None) -> Slot:
        if card is None:
            return Slot(base=True)
        shooting, name = self.triggered("shoots", [card]), self.state.pack.champions[card].name
        return Slot(1 + self.total(shooting, "dice"), sure=self.total(shooting, "score") > 0, champion=name)
