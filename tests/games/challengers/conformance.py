from games.challengers.scoring import Trophy

VARIANTS = [
    {
        "difficulty": 3,
        "trainers": True,
        "sets": ["Harbour", "Sandcastle", "Funfair", "Rock Pool", "Smugglers’ Cove"],
    },
    {"difficulty": 5, "solo_cards": True},
]
PLAYTHROUGH = 3, {"difficulty": 2, "trainers": True}


def scramble(state, seat, picker):
    def any_cards(cards):
        return picker.choices(range(len(state.pack.cards)), k=len(cards))

    for pile in state.piles.values():
        pile.cards, pile.discards = any_cards(pile.cards), any_cards(pile.discards)
    state.trophies = [[picker.randrange(11) for _fans in stack] for stack in state.trophies]
    rounds_are_over = all(player.round > 7 for player in state.players)
    for player in (player for other, player in enumerate(state.players) if other != seat):
        player.deck, player.offer = any_cards(player.deck), any_cards(player.offer)
        player.side_offer = any_cards(player.side_offer)
        if player.trainers[1:]:
            player.trainers = picker.sample(range(16), 2)
        if state.seats > 2 and not rounds_are_over:
            player.winnings.trophies = [
                Trophy(won.round, picker.randrange(11)) for won in player.winnings.trophies
            ]
    for number, beach in state.beaches.items():
        sides = state.fixtures[number - 1].sides
        for half in beach.halves:
            picker.shuffle(half.deck)
            if sides[beach.agenda[0].side] != seat:
                half.deck, half.looked_at = any_cards(half.deck), any_cards(half.looked_at)
