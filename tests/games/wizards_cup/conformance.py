from games.wizards_cup.state import Phase

VARIANTS = [{}, {"needs_winner": True}, {"best_of": 3}]
PLAYTHROUGH = 2, {"best_of": 3}


def scramble(state, seat, picker):
    for other, player in enumerate(state.players):
        if other == seat:
            continue
        rest = picker.sample([card for card in range(18) if card != player.drawn], 6)
        player.team = [player.drawn, *rest[: picker.randrange(6)]] if state.phase is Phase.TEAM else rest
        player.order = picker.sample(player.team, picker.randrange(6)) if state.phase is Phase.ORDER else []
        if state.phase is Phase.SWAP:
            player.leaving, player.is_keeping = picker.choice([(None, False), (None, True), (rest[0], False)])
        if state.table:
            side, answers = state.table.sides[other], state.table.answers
            side.deck = picker.sample(range(18), len(side.deck))
            side.waiting = None if side.waiting is None else picker.randrange(18)
            answers[other] = None if answers[other] is None else picker.random() < 0.5
