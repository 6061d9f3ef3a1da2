"""Positions in the World Cup card game. Cards are written as text: "3/1 0/2" is two of them."""

import csv

from games.core.game import REFEREE
from games.world_cup.game import GAME
from games.world_cup.scoring import Score
from games.world_cup.state import Laid
from tests.support.playing import sit_down
from tests.support.shared import shared

BLANK = Score(0, 0)


def start(players=2, **options):
    return sit_down(GAME, players, **options)


def cards(text):
    return [Score(*map(int, card.split("/"))) for card in text.split()]


def chart():
    """By year, the teams in the printed order and under the printed names."""
    years = {}
    with shared("rules/world-cup-history.csv").open(encoding="utf-8", newline="") as file:
        for row in sorted(csv.DictReader(file), key=lambda row: int(row["position"])):
            years.setdefault(int(row["year"]), []).append(row["team"])
    return years


def view(sitting, seat=None):
    return GAME.view(sitting.state, seat)


def group_fields(sitting, seat=None):
    return {field["field"]: field for group in view(sitting, seat)["groups"] for field in group["fields"]}


def games(sitting, seat=None):
    return [game for one_round in view(sitting, seat)["rounds"] for game in one_round]


def half_fields(sitting, seat=None):
    return {half["field"]: half for game in games(sitting, seat) for half in game["halves"]}


def seen(sitting, name, seat=None):
    """A field's cards as the seat sees them, with "?" for one that it can't."""
    field = (group_fields if name[0].isalpha() else half_fields)(sitting, seat)[name]
    return " ".join("{}/{}".format(*laid["card"]) if laid["card"] else "?" for laid in field["cards"])


def teams(sitting, seat=None):
    return {field["team"]["name"]: field["team"] for field in group_fields(sitting, seat).values()}


def eliminated(sitting):
    return {name for name, team in teams(sitting).items() if team["eliminated"]}


def known_managers(sitting, seat=None):
    return {name: team["manager"] for name, team in teams(sitting, seat).items() if team["manager"]}


def hand_sizes(sitting):
    return [manager["cards"] for manager in view(sitting)["managers"]]


def offered_fields(sitting):
    (seat,) = sitting.waiting_for()
    return {action["field"] for action in sitting.actions(seat)}


def order_of(sitting, group):
    fields = [field for name, field in group_fields(sitting).items() if name[0] == group]
    return [field["team"]["name"] for field in sorted(fields, key=lambda field: field["place"])]


def entries(sitting):
    halves = half_fields(sitting).values()
    return {half["entry"]: half["team"]["name"] for half in halves if half["entry"] and half["team"]}


def pairings(sitting):
    """By match number, for the games whose two teams are known."""
    known = [game for game in games(sitting) if all(half["team"] for half in game["halves"])]
    return {game["number"]: " ".join(half["team"]["name"] for half in game["halves"]) for game in known}


def winners(sitting):
    halves = half_fields(sitting).items()
    return {int(name[:-1]): half["team"]["name"] for name, half in halves if half["won"]}


def level_table(*owned, ratings=None, **options):
    """Each team is named for its position and rated 0/0. `owned` is by seat, and seat 0 is to play."""
    sitting = start(len(owned), **options)
    state = sitting.state
    owners = {name: seat for seat, names in enumerate(owned) for name in names.split()}
    state.teams = list(state.layout.group_fields)
    state.ratings = [cards((ratings or {}).get(name, "0/0"))[0] for name in state.teams]
    state.owners = [owners.get(name) for name in state.teams]
    state.turn = 0
    return sitting


def hold(sitting, *hands):
    for seat, hand in enumerate(hands):
        sitting.state.hands[seat] = cards(hand)


def fill(sitting, names, laid=None):
    """Fills each field with the cards given for it, and then with blanks."""
    state = sitting.state
    for name in names:
        given = cards((laid or {}).get(name, ""))
        blanks = [BLANK] * (state.options.cards_per_field - len(given))
        state.fields[name] = [Laid(card, 0) for card in given + blanks]


def lay(sitting, name, card=None):
    """The seat whose turn it is lays that card, or else its poorest."""
    (seat,) = sitting.waiting_for()
    chosen = list(cards(card)[0]) if card else view(sitting, seat)["hand"][-1]
    return sitting.move(seat, sitting.listed(seat, {"card": chosen, "field": name}))


def lay_again(sitting, name):
    """Takes a field's last card back into the hand of the seat to play, which lays it as a real move."""
    state = sitting.state
    card = state.hands[state.turn][0] = state.fields[name].pop().card
    return lay(sitting, name, str(card))


def close_groups(sitting, laid=None, groups=None):
    """Fills the groups, the last card by a real turn. Its second card goes on the Final's second half."""
    layout = sitting.state.layout
    names = [name for name in layout.group_fields if name[0] in (groups or layout.groups)]
    fill(sitting, names, laid)
    return lay_again(sitting, names[-1]) + lay(sitting, layout.half_fields[-1])


def reach_the_knockout(sitting, in_groups=None, laid=None):
    close_groups(sitting, in_groups)
    fill(sitting, sitting.state.layout.half_fields, laid)
    return sitting


def referee(sitting):
    (action,) = sitting.actions(REFEREE)
    return sitting.move(REFEREE, sitting.listed(REFEREE, action))


def play_out(sitting):
    while sitting.actions(REFEREE):
        referee(sitting)
    return sitting
