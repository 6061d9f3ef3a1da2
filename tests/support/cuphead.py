"""Cuphead battles with the cards and dice chosen by the test."""

from games.core.game import REFEREE
from games.core.packs import read_pack
from games.cuphead.campaign import Battle
from games.cuphead.game import GAME
from games.cuphead.pack import CupheadPack
from games.cuphead.spaces import Die, Spaces
from games.cuphead.state import RESOLVING, TIMED, Stage
from tests.support.playing import sit_down

HOUSE = GAME.house_pack
WALLOP, PARRY = "diamond wallop", "parry token"
JUMP_CARD, DUCK_CARD, SHOT_CARD = "Pogo Stick", "Manhole", "Potshot"
HEAL_CARD, TIME_CARD, PARRY_CARD = "Hot Cocoa", "Stopped Clock", "Spare Glove"


def won(boss, players=(0,), **counts):
    return Battle(boss=boss, won=True, players=players, **counts)


def do(verb, amount=None, **keys):
    return {"do": verb, **keys} | ({} if amount is None else {"amount": amount})


def on(when, *deeds, **keys):
    return {"when": when, "deeds": list(deeds), **keys}


def attack(text, copies=20):
    """Such as "duck", "jump duck", or WALLOP and PARRY."""
    words = text.split()
    icons = [word for word in words if word not in ("wallop", "token")]
    return {"icons": icons, "wallop": "wallop" in words, "parry": "token" in words, "copies": copies}


def die(text):
    return Die(text.removeprefix("EX-"), text.startswith("EX-"))


def pack_with(attacks, *, health=20, phases=2, effects=(), wallops=()):
    """The house pack, with another first Boss."""
    data = {name: getattr(HOUSE, name) for name in CupheadPack.model_fields}  # so not checked again
    first, *others = HOUSE.bosses
    phase = {"name": "Test", "health": [health + more for more in range(4)], "attacks": attacks}
    data["bosses"] = [dict(first) | {"phases": [phase] * phases, "effects": list(effects)}, *others]
    data["wallops"] += tuple(wallops)
    return read_pack(CupheadPack, data)


def bots_play(players, seed="1", **setup):
    sitting = sit_down(GAME, players, seed, **setup)
    while move := sitting.automatic_move(range(players)):
        sitting.move(*move)
    return sitting


class Table:
    def __init__(self, players=1, seed="1", **setup):
        self.sitting = sit_down(GAME, players, seed, **setup)
        self.state, self.players = self.sitting.state, self.sitting.state.players
        self.you = self.players[0]

    def offers(self, seat=0, **wanted):
        return [action for action in self.sitting.actions(seat) if wanted.items() <= action.items()]

    def values(self, key, seat=0):
        return [action[key] for action in self.sitting.actions(seat) if key in action]

    def act(self, seat=0, **wanted):
        (action,) = self.offers(seat, **wanted)
        return self.sitting.move(seat, action)

    def referee(self):
        return self.act(REFEREE)

    def all_ready(self):
        for seat in self.sitting.waiting_for():
            self.act(seat, ready=True)
        return self.referee()

    def carry_on(self):
        """Everyone declines everything, to the end of the round."""
        while self.state.stage in (*TIMED, *RESOLVING):
            for seat in self.sitting.waiting_for():
                self.act(seat, done=True)
            self.referee()

    def view(self, seat=0):
        return GAME.view(self.state, seat)

    def card(self, name):
        return [wallop.name for wallop in self.state.pack.wallops].index(name)

    def hand(self, *names, seat=0):
        for card in map(self.card, names):
            self.state.wallop_pile.cards.remove(card)
            self.players[seat].wallops.append(card)

    def play(self, name, seat=0, target=None):
        self.act(seat, wallop=self.card(name), **{"for": seat if target is None else target})

    @property
    def healths(self):
        return [player.health for player in self.players]


class Fight(Table):
    """Every round has these cards. The Boss has `health` for any number of players."""

    def __init__(self, *cards, players=1, health=20, phases=2, effects=(), wallops=(), **options):
        self.cards = cards
        attacks = [*map(attack, cards), attack("dash")]
        pack = pack_with(attacks, health=health, phases=phases, effects=effects, wallops=wallops)
        super().__init__(players, pack=pack, **options)
        self.all_ready()
        self.state.boss_health -= players - 1

    def start(self):
        self.all_ready()
        self.state.revealed = list(range(len(self.cards)))
        for player in self.players:
            player.round.spaces = [Spaces() for _card in self.cards]
        return self

    def show(self, dice, seat=0):
        self.players[seat].round.showing = tuple(map(die, dice.split()))

    def put(self, card, text, seat=0):
        self.act(seat, card=card, dice=[die(text)._asdict()])

    def assign(self, *rows):
        """A row is one player's dice, with a bar between cards. Resolves as far as the first pause."""
        if self.state.stage is Stage.BETWEEN:
            self.start()
        for seat, row in enumerate(rows):
            self.show(row.replace("|", " "), seat)
            for card, dice in enumerate(row.split("|"), 1):
                for text in dice.split():
                    self.put(card, text, seat)
        while self.state.stage in TIMED:
            self.referee()
        return self

    def round(self, *rows):
        self.assign(*rows).carry_on()
        return self

    @property
    def standing(self):
        """The first player's Health, and the Boss's."""
        return self.you.health, self.state.boss_health
