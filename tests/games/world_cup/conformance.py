from games.world_cup.scoring import Score
from games.world_cup.state import Laid

VARIANTS = [
    {},
    {"longer_version": True, "hidden_play": True, "wild_play": True, "team_scoring": True},
    {"board": "olympics", "teams_each": 1, "open_play": True},
    {"year": 1930, "longer_version": True, "hidden_play": True},
    {"longer_version": True, "teams_each": 3},
]
PLAYTHROUGH = 3, {"year": 1966, "teams_each": 4, "team_scoring": True}


def scramble(state, seat, picker):
    """What is secret is worked out here from the rules, and not asked of the state."""

    def any_cards(cards):
        return [Score(picker.randrange(4), picker.randrange(3)) for _card in cards]

    state.deck = [any_cards(pile) for pile in state.deck]
    state.hands = [hand if holder == seat else any_cards(hand) for holder, hand in enumerate(state.hands)]
    options, progress = state.options, state.progress
    for name, cards in state.fields.items():
        if name[0].isalpha():
            face_up = 0 if options.hidden_play and name[0] not in progress.orders else len(cards)
        else:
            face_up = (
                len(cards) if options.open_play or int(name[:-1]) in progress.winners else options.wild_play
            )
        cards[face_up:] = [
            laid if laid.by == seat else Laid(*any_cards([1]), laid.by) for laid in cards[face_up:]
        ]

    known = {order[3] for order in progress.orders.values()}
    if len(progress.orders) == len(state.teams) // 4:
        known = set(range(len(state.teams))) - set(progress.entries.values())
    for game in state.layout.games:
        if game.number in progress.winners:
            known.update(state.tournament.teams_in(game))
    secret = [t for t, owner in enumerate(state.owners) if t not in known and (seat is None or owner != seat)]
    for team, owner in zip(
        secret, picker.sample([state.owners[t] for t in secret], len(secret)), strict=True
    ):
        state.owners[team] = owner
