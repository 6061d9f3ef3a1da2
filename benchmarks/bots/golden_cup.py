"""The bot and the house pack of Golden Cup."""

from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.bots import first_golden_cup
from benchmarks.bots.playing import against_random, solo
from benchmarks.bots.rivals import against_rival, choices_in, tables
from benchmarks.measuring import Finding
from games.core.game import Action
from games.golden_cup.effects import LEVELS
from games.golden_cup.game import GAME


def golden_cup_bot() -> Iterator[Finding]:
    def purchases(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "cost" in action]

    yield against_random("golden-cup", "a random buyer", purchases, 0.75)
    yield against_rival("golden-cup", first_golden_cup.choose)
    yield solo("golden-cup", ["amateur", "pro", "legend"], never_certain=True)
    yield from _variety()


def _variety() -> Iterator[Finding]:
    """An opening is the one Champion or development that round 1 can pay for, or else tokens alone."""
    cards = GAME.house_pack.champions
    played, openings, scouts = Counter[int](), Counter[str](), Counter[str]()
    for sitting in tables("golden-cup"):
        opened = dict.fromkeys(range(len(sitting.names)), "tokens")
        for seat, action in choices_in(sitting):
            if "play" in action:
                played[action["play"]] += 1
            if sitting.state.round == 1 and action.keys() & {"play", "develop"}:
                opened[seat] = action.get("develop", "champion")
        openings.update(opened.values())
        scouts.update(sitting.state.players[seat].scout for seat in opened)
    decks = Counter[str](cards[card].deck for card in played.elements())
    yield Finding(
        "Golden Cup: the cards that the bot plays",
        f"{_shares(decks)}; {len(played)} of the {len(cards)} at least once",
        "at least 10% from each deck",
        all(decks[deck] >= 0.1 * decks.total() for deck in LEVELS),
    )
    yield Finding(
        "Golden Cup: the bot's openings",
        f"{_shares(openings)}; it develops the Scout twice in {scouts['gold'] / scouts.total():.1%}",
        "none over 60%",
        max(openings.values()) <= 0.6 * openings.total(),
    )


def _shares(counts: Counter[str]) -> str:
    return ", ".join(f"{kind} {count / counts.total():.1%}" for kind, count in counts.most_common())
