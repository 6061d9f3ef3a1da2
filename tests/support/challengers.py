"""Cards, packs and positions for the tests of Challengers! Beach Cup."""

from functools import cache

from common.chance import Chance
from games.challengers.beach import Beach, Half, Todo
from games.challengers.effects import Effect
from games.challengers.game import GAME
from games.challengers.match import Match
from games.challengers.pack import Card, ChallengersPack
from games.challengers.state import Task
from games.core.game import REFEREE
from games.core.packs import read_pack
from games.core.piles import Pile
from tests.support.playing import sit_down


def do(kind, amount=1, **keys):
    return {"do": kind, "amount": amount, **keys}


def move(source, to, amount=1, **keys):
    return do("move", amount, source=source, to=to, **keys)


def boost(amount=1, **keys):
    return do("power", amount, gives="matching", **keys)


def on(when, *deeds, **keys):
    return {"when": when, "deeds": list(deeds), **keys}


def card(power, *effects, name="Hero", level="A", **keys):
    return Card(name, power, tuple(map(Effect.model_validate, effects)), level, **keys)


WALL = card(99, name="Wall")
SIX_NAMES = [11, 12, 13, 14, 15, 16]


class Bout:
    """A match with the decks in the order given, which the first side opens.

    A side is a deck, or the fields of a `Half`. A number stands for a plain card of that power.
    """

    def __init__(self, *sides, round_number=1, pile=()):
        self.cards = []
        halves = [self._half(name, side) for name, side in zip(("Ann", "Bob"), sides, strict=True)]
        self.first, self.second = halves
        self.beach = Beach(halves, round_number, [Todo("reveal", 0)])
        self.piles = {"A": Pile(self._numbers(pile)), "B": Pile([]), "C": Pile([])}
        self.match = Match(self.cards, self.beach, self.piles, Chance("bout"))
        self.match.run()

    def _half(self, name, side):
        fields = side if isinstance(side, dict) else {"deck": side}
        return Half(name, **{k: self._numbers(v) if isinstance(v, list) else v for k, v in fields.items()})

    def _numbers(self, given):
        cards = [card(each, name=f"Plain {each}") if isinstance(each, int) else each for each in given]
        self.cards += [each for each in dict.fromkeys(cards) if each not in self.cards]
        return [self.cards.index(each) for each in cards]

    def powers(self, numbers):
        return [self.cards[number].power for number in numbers]

    @property
    def labels(self):
        return [choice["label"] for choice in self.match.choices()] if self.beach.agenda else []

    def choose(self, *labels):
        for label in labels:
            self.match.run(self.match.choices()[self.labels.index(label)])
        return self

    @property
    def story(self):
        return " ".join(step["text"] for step in self.beach.account)


def holding(hero, **fields):
    """The power with which it holds the flag, as the opening card."""
    return Bout({"deck": [hero], **fields}, []).match.total(0)


def attacking(*deck, **fields):
    """What they come to in an attack that can't succeed."""
    return Bout([WALL], {"deck": list(deck), **fields}).match.total(1)


def printed(name, power, *effects, level="A", copies=1):
    return {"name": name, "power": power, "effects": list(effects), "level": level, "copies": copies}


def plain_set(name, *extras, basic=False):
    shape = [("A", 1, 8), ("B", 5, 8), ("C", 7, 4)]
    if not basic:
        shape = [("A", 2, 12 - len(extras)), ("A", 3, 3), ("B", 4, 12), ("B", 5, 3), ("C", 11, 10)]
    cards = [printed(f"{name} {level}{power}", power, level=level, copies=n) for level, power, n in shape]
    return {"name": name, "basic": basic, "cards": [*cards, *extras]}


def plain_data(*extras, trainer=None):
    """The house pack with no effects but the Robot's. The extra cards are in the set that is left out."""
    starters = [{"name": f"Starter {n}", "power": n, "copies": 3 if n == 1 else 1} for n in (1, 2, 3, 4)]
    sets = [plain_set("Basic", basic=True), *(plain_set(f"Set {n}") for n in range(1, 6))]
    effect = trainer or on("activated", do("fans"))
    return GAME.house_pack.as_data() | {
        "starters": starters,
        "sets": [*sets, plain_set("Set 6", *extras)],
        "trainers": [{"name": f"Trainer {n}", "effect": effect} for n in range(16)],
    }


def pack_with(*extras, trainer=None):
    return read_pack(ChallengersPack, plain_data(*extras, trainer=trainer))


plain_pack = cache(pack_with)


def table(players=2, seed="1", pack=None, **options):
    return sit_down(GAME, players, seed, pack or plain_pack(), **options)


def in_order(players, seed="1", **keys):
    """Seat 0 holds plan 1, and so on."""
    return table(players, seed, tiles=list(range(1, players + players % 2 + 1)), **keys)


def number_of(sitting, name):
    return [each.name for each in sitting.state.pack.cards].index(name)


def names_of(sitting, numbers):
    return sorted(sitting.state.pack.cards[number].name for number in numbers)


def act(sitting, seat=0, **action):
    return sitting.move(seat, sitting.listed(seat, action))


def kinds(sitting, seat=0):
    return {key for action in sitting.actions(seat) for key in action} - {"label"}


def get_ready(sitting, seat):
    """Through the Deck Phase with no card picked and no fan taken."""
    player = sitting.state.players[seat]
    if player.task is Task.TRAINER:
        act(sitting, seat, keep=player.trainers[0])
    if player.task is Task.OPTION:
        act(sitting, seat, option=1)
    if player.task is Task.PICKING:
        act(sitting, seat, stop=True)
    if player.task is Task.TRIMMING:
        act(sitting, seat, ready=True)


def play_matches(sitting):
    told = []
    while actions := sitting.actions(REFEREE):
        told += sitting.move(REFEREE, actions[0])
    return told


def play_round(sitting, *winners, strong="Set 1 C11", weak="Starter 1"):
    """The winners play with one strong card, and everyone else with a weak one."""
    for entrant, player in enumerate(sitting.state.players):
        get_ready(sitting, entrant)
        player.deck = [number_of(sitting, strong if entrant in winners else weak)]
    return play_matches(sitting)


def skip_to(sitting, round_number):
    for player in sitting.state.players:
        player.round, player.task, player.offer = round_number, Task.READY, []
    return sitting
