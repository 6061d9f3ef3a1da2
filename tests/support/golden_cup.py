"""Sets up positions in Golden Cup, with the house boards and cards that do nothing unless a test says so."""

from games.core.game import REFEREE
from games.golden_cup.effects import Champion, Effect, Supporter
from games.golden_cup.fame import Entry, Fame
from games.golden_cup.game import GAME
from tests.support.playing import sit_down

ICONS = ("Power", "Speed", "Skill", "Cunning", "Magic")


def do(kind, amount=1, **keys):
    return {"do": kind, "amount": amount, **keys}


def effect(when, *deeds, **keys):
    return Effect(when=when, deeds=deeds, **keys)


def icons(icon, **keys):
    return {"count": "icons", "icon": icon, **keys}


NOTHING = effect("end", do("fame", 0))


def card(*effects, icons="Cunning", deck="bronze"):
    return Champion(name="Blank", deck=deck, icons=icons.split(), effects=effects or [NOTHING])


BLANK = card()
PLAIN = GAME.house_pack.model_copy(
    update={
        "champions": tuple(
            card(deck=deck).model_copy(update={"name": f"{deck} {number}"})
            for deck, size in {"bronze": 36, "silver": 34, "gold": 32}.items()
            for number in range(size)
        ),
        "supporters": tuple(Supporter(name=f"Fans {number}.", effect=NOTHING) for number in range(16)),
    }
)


def start(players=2, in_round=1, seed="1", **options):
    """Everyone is buying with 4 coins, and holds the tile of their seat."""
    options.setdefault("tiles", list(range(1, players + players % 2 + 1)))
    game = sit_down(GAME, players, seed, PLAIN, **options)
    for seat in range(players):
        act(game, seat, "keep")
    game.state.round = in_round
    return game


def change_pack(game, **parts):
    game.state.pack = game.state.pack.model_copy(update=parts)


def _numbered(game, cards):
    known = game.state.pack.champions
    named = [
        new.model_copy(update={"name": f"Card {number}"}) for number, new in enumerate(cards, len(known))
    ]
    change_pack(game, champions=(*known, *named))
    return list(range(len(known), len(known) + len(cards)))


def enlist(game, seat, *cards):
    """Straight into the team, setting nothing off."""
    numbers = _numbered(game, cards)
    game.state.players[seat].champions += numbers
    return numbers


def hold(game, seat, *cards):
    game.state.players[seat].hand = _numbered(game, cards)
    return list(game.state.players[seat].hand)


def play(game, new):
    """Seat 0 is handed the card and its price."""
    (number,) = hold(game, 0, new)
    game.state.players[0].coins += 3
    act(game, 0, play=number)
    return number


def support(game, seat, goal):
    known = game.state.pack.supporters
    change_pack(game, supporters=(*known, Supporter(name="Ultras", effect=goal)))
    game.state.players[seat].supporters = [len(known)]


def put(game, seat, **values):
    if "fame" in values:
        values["fame"] = Fame([Entry(None, "So far", values["fame"])])
    for name, value in values.items():
        assert hasattr(game.state.players[seat], name)
        setattr(game.state.players[seat], name, value)


def view(game, seat=None):
    return GAME.view(game.state, seat)


def seen(game, part, entrant=0):
    return view(game)["players"][entrant][part]


def everyones(game, part):
    return [player[part] for player in view(game)["players"]]


def hand(game, seat=0, part="card"):
    return [held[part] for held in view(game, seat)["you"]["hand"]]


def team(game, seat=0):
    return [champion["card"] for champion in seen(game, "champions", seat)]


def offered(game, key, seat=0):
    return [action[key] for action in game.actions(seat) if key in action]


def act(game, seat, key=None, **parts):
    """Makes the first listed move that has this key, or these values."""
    for action in game.actions(seat):
        if (key is None or key in action) and parts.items() <= action.items():
            return game.move(seat, game.listed(seat, action))
    raise AssertionError(f"{key or parts} is not among {game.actions(seat)}")


def _everyone(game, key):
    for seat in range(len(game.names)):
        while offered(game, key, seat):
            act(game, seat, key)


def draw_hands(game):
    _everyone(game, "draw")


def finish_buying(game):
    draw_hands(game)
    _everyone(game, "finish")


def arrange(game, seat, *cards):
    """From slot 4+ down to slot 1. None leaves a slot empty."""
    for slot, number in zip((4, 3, 2, 1), cards, strict=True):
        if slot in offered(game, "slot", seat):
            act(game, seat, slot=slot, place=number)
    assert view(game, seat)["you"]["slots"] == list(reversed(cards))


class Script:
    """Stands in for chance. "A4 B-2 ." draws entrant 0's Attack 4, entrant 1's Defense −2 and a Break."""

    def __init__(self, draws, dice, sides=(0, 1)):
        self.draws, self.dice, self.sides, self.bag = draws.split(), list(dice), sides, None

    def _name(self, token):
        return "." if token.side is None else f"{'ABCDEF'[self.sides[token.side]]}{token.token}"

    def shuffled(self, items):
        left = list(items)
        if self.bag is not None:  # lots for the final
            return left
        self.bag = sorted(map(self._name, left))
        return [left.pop([*map(self._name, left)].index(name)) for name in self.draws]

    def below(self, limit):
        if limit > 6:  # an empty hand is refilled as soon as the round's last match ends
            return 0
        assert self.dice, "more dice were rolled than expected"
        return self.dice.pop(0) - 1


def kick_off(game):
    """Whoever hasn't arranged fills the slots from 4+ down, in the order in which the cards were played."""
    finish_buying(game)
    _everyone(game, "place")
    (action,) = game.actions(REFEREE)
    return action


def match(game, draws="", dice=()):
    """Plays the next match with only these tokens drawn. Exactly these dice must be rolled."""
    action = kick_off(game)
    script = Script(draws, dice, game.state.fixtures[action["match"] - 1].sides)
    GAME.apply(game.state, REFEREE, action, script)
    assert script.dice == []
    return script


def goals(game):
    return tuple(side.score for side in GAME.results(game.state)[-1].sides)


def goalless_round(game):
    for _field in range(len(game.state.players) // 2):
        match(game)


def next_round(game):
    goalless_round(game)
    draw_hands(game)


def end_on(game, *totals):
    """Ends round 6 with no goals, and with the game's own chance for any lots."""
    game.state.round = 6
    for entrant, total in enumerate(totals):
        # The draw adds 2, and a Bronze Stadium's 4 coins another 2.
        put(game, entrant, fame=total - (2 if entrant == len(game.names) else 4))
    tokens = [player.tokens for player in game.state.players]
    for player in game.state.players:
        player.tokens = []
    for _field in range(len(tokens) // 2):
        game.move(REFEREE, kick_off(game))
    for player, own in zip(game.state.players, tokens, strict=True):
        player.tokens = own
    return game


def finalists(game):
    return set(game.state.finalists)
