"""Wizards, rounds and matches made to order."""

from games.core.game import REFEREE
from games.core.packs import read_pack
from games.wizards_cup.duels import Duels
from games.wizards_cup.elements import ELEMENTS
from games.wizards_cup.game import GAME
from games.wizards_cup.pack import WizardsPack
from games.wizards_cup.powers import Wizard
from games.wizards_cup.table import Side, Table
from tests.support.playing import sit_down

HOUSE = {card.name: card for card in GAME.house_pack.wizards}
NEVER = {"fact": "deck-size", "at_least": 99}
IDLE = {"type": "dormant", "when": "duel", "provided": NEVER, "deeds": [{"do": "win"}]}
ANA, BEN, BOTH = [0], [1], [0, 1]


def do(deed, **keys):
    return {"do": deed, **keys}


def against(deed, **keys):
    return do(deed, whose="opponent", **keys)


def immediate(*deeds, **keys):
    return {"type": "immediate", "deeds": deeds, **keys}


def permanent(when, *deeds, **keys):
    return {"type": "permanent", "when": when, "deeds": deeds, **keys}


def dormant(when, *deeds, **keys):
    return {"type": "dormant", "when": when, "deeds": deeds, **keys}


def wizard(value, power=IDLE, element="Void", name=None):
    """Two with the same Value and Element are namesakes only if they have the same power too."""
    return Wizard(name=name or f"{element} {value}", value=value, element=element, power=power)


class Bout:
    """A round between Ana and Ben, played as far as it goes. A card is a Wizard or a house card's name."""

    def __init__(self, ana, ben, *, waiting=(None, None), discards=((), ()), pack_order=(), attended=False):
        self.cards = list(pack_order)
        sides = [
            Side(
                name, list(map(self._number, deck)), self._number(aside), None, list(map(self._number, pile))
            )
            for name, deck, aside, pile in zip(("Ana", "Ben"), (ana, ben), waiting, discards, strict=True)
        ]
        self.table = Table(sides)
        self.duels = Duels(self.cards, self.table)
        (self.duels.play if attended else self.duels.play_unattended)()

    def _number(self, card):
        if card is None:
            return None
        card = HOUSE[card] if isinstance(card, str) else card
        if card not in self.cards:
            self.cards.append(card)
        return self.cards.index(card)

    def answer(self, side, use):
        self.table.answers[side] = use
        self.duels.play()

    def names(self, cards):
        return [None if card is None else self.cards[card].name for card in cards]

    def discards(self, side):
        """From the bottom up."""
        return self.names(self.table.sides[side].discards)

    @property
    def verdicts(self):
        return [report.verdict for report in self.table.reports]

    @property
    def losers(self):
        return [verdict.losers for verdict in self.verdicts]

    @property
    def first(self):
        return self.verdicts[0].losers, self.verdicts[0].by

    @property
    def pairs(self):
        return [self.names(verdict.cards) for verdict in self.verdicts]


def plain_data():
    """Wizard n has Value n, but for 16 and 17, which tie with 15. From 5 up all are Void."""
    wizards = [
        {"name": f"W{n}", "value": min(n, 15), "element": ELEMENTS[min(n, 5)], "power": IDLE}
        for n in range(18)
    ]
    return {"format": 1, "game": "wizards-cup", "wizards": wizards}


PLAIN = read_pack(WizardsPack, plain_data())


class Match:
    """Played through the game's own actions, with the plain pack unless another is given."""

    def __init__(self, pack=PLAIN, seed="1", **options):
        self.sitting = sit_down(GAME, 2, seed, pack, **options)
        self.state, self.account = self.sitting.state, []

    def move(self, seat, **action):
        told = self.sitting.move(seat, self.sitting.listed(seat, action))
        self.account += told
        return told

    def offered(self, seat, key):
        return [action[key] for action in self.sitting.actions(seat) if key in action]

    def referee(self):
        self.account += self.sitting.move(REFEREE, *self.sitting.actions(REFEREE))

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    @property
    def tokens(self):
        return [player["tokens"] for player in self.view()["players"]]

    def choose(self, *teams):
        """The first card of each team is made the random one."""
        for seat, (drawn, *others) in enumerate(teams):
            self.state.players[seat].drawn, self.state.players[seat].team = drawn, [drawn]
            for card in others:
                self.move(seat, choose=card)
            self.move(seat, confirm=True)
        self.referee()
        return self

    def play(self, *orders):
        if self.view()["phase"] == "swap":
            for seat in self.sitting.waiting_for():
                self.move(seat, keep=True)
                self.move(seat, confirm=True)
            self.referee()
        for seat, order in enumerate(orders):
            for card in order:
                self.move(seat, next=card)
            self.move(seat, confirm=True)
        self.referee()
        return self

    def game(self, ana, ben):
        """Both play their first five, in that order, until the game ends."""
        self.choose(ana, ben).play(ana[:5], ben[:5])
        while self.view()["phase"] == "swap":
            self.play(ana[:5], ben[:5])
        return self
