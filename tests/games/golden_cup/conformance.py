from games.golden_cup.state import FINAL, Task

VARIANTS = [{}, {"difficulty": "legend", "spend_defense_on_miss": True}]
PLAYTHROUGH = 3, {}


def scramble(state, seat, picker):
    pack = state.pack
    for pile in state.decks.values():
        cards = picker.sample(pile.cards + pile.discards, len(pile.cards) + len(pile.discards))
        pile.cards, pile.discards = cards[: len(pile.cards)], cards[len(pile.cards) :]
    for player in (player for other, player in enumerate(state.players) if other != seat):
        player.hand = picker.sample(range(len(pack.champions)), len(player.hand))
        if state.round != FINAL:
            player.supporters = picker.sample(range(len(pack.supporters)), len(player.supporters))
        if player.task != Task.PLAYED:
            player.slots = picker.sample([*player.champions, *[None] * 4], len(player.slots))
