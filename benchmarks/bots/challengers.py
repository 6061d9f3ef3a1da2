"""The bot and the house pack of Challengers!."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from benchmarks.bots import first_challengers
from benchmarks.bots.playing import GAMES, against_random, begin
from benchmarks.bots.rivals import against_rival, choices_in, tables
from benchmarks.measuring import Finding
from games.challengers.effects import LEVELS
from games.challengers.game import GAME
from games.challengers.pack import SETS_IN_PLAY
from games.core.game import Action


def challengers_bot() -> Iterator[Finding]:
    def drafts(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "pick" in action or "option" in action]

    yield against_random("challengers", "a random drafter", drafts, 0.75)
    yield against_rival("challengers", first_challengers.choose)
    yield _solo()
    yield _picks()


def _solo() -> Finding:
    def wins(difficulty: int, number: int) -> bool:
        sitting = begin(GAME, 1, number, {"difficulty": difficulty})
        while move := sitting.automatic_move([0]):
            sitting.move(*move)
        return GAME.ranks(sitting.state) == [1]

    rates = [sum(wins(level, number) for number in range(GAMES)) / GAMES for level in range(1, 6)]
    return Finding(
        f"{GAME.title}: the bot's solo wins",
        ", ".join(f"{level} {rate:.1%}" for level, rate in enumerate(rates, 1)),
        "falling, to between 5 and 20%",
        all(easier > harder for easier, harder in pairwise(rates)) and 0.05 <= rates[-1] <= 0.2,
    )


def _picks() -> Finding:
    """Every copy drawn or redrawn for a draft option is an offer. An effect's draws aren't counted."""
    pack, offered, picked = GAME.house_pack, Counter[int](), Counter[int]()
    others = [card_set.name for card_set in pack.sets if not card_set.basic]
    for sitting in tables("challengers", [{"sets": list(s)} for s in combinations(others, SETS_IN_PLAY)]):
        counted = set[tuple[int, int, bool]]()
        for seat, action in choices_in(sitting):
            player = sitting.state.players[seat]
            if player.offer and (draw := (seat, player.round, player.has_redrawn)) not in counted:
                counted.add(draw)
                offered.update(player.offer)
            if "pick" in action and not player.side_offer:
                picked[action["pick"]] += 1
    rates = sorted(
        (picked[number] / max(1, offered[number]), card.name)
        for number, card in enumerate(pack.cards)
        if card.level in LEVELS
    )
    least = ", ".join(f"{name} {rate:.1%}" for rate, name in rates[:3])
    return Finding(
        f"{GAME.title}: how often each of {len(rates)} cards is picked when offered",
        f"least {least}; most {rates[-1][1]} {rates[-1][0]:.1%}",
        "at least 3% each",
        rates[0][0] >= 0.03,
    )
