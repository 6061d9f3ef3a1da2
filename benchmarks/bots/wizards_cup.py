"""The bot and the house pack of Wizards Cup."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from benchmarks.bots import first_wizards_cup
from benchmarks.bots.playing import against_random
from benchmarks.bots.wizards_games import Fixed, Played, Player, play, seated, series, win_rate
from benchmarks.bots.wizards_search import STEPS, best_finds
from benchmarks.measuring import Finding
from common.chance import Chance
from games.core.game import Action, View
from games.core.sitting import Sitting
from games.wizards_cup.bot import choose
from games.wizards_cup.game import GAME
from games.wizards_cup.pack import DECK_SIZE, SET_SIZE
from games.wizards_cup.sparring import Lineup

_GAMES, _OPENINGS = range(400), range(2000)
_BOT, _FIRST_BOT = seated(choose), seated(first_wizards_cup.choose)


def _misled(change: Callable[[View], View]) -> Player:
    return seated(lambda view, actions, chance: choose(change(view), actions, chance))


def _with_no_past(view: View) -> View:
    return {**view, "you": view["you"] | {"earlier": []}}


def _with_another_card_shown(view: View) -> View:
    players = [
        player | {"drawn": {"card": (player["drawn"]["card"] + SET_SIZE // 2) % SET_SIZE}}
        for player in view["players"]
    ]
    return {**view, "players": players}


def _playing_its_shown_card(sitting: Sitting, seat: int, actions: Sequence[Action]) -> Action:
    """It takes four others at random, and shuffles the five."""
    chance, shown = Chance(sitting.seed, "shown"), sitting.state.players[seat].drawn
    waiting, *others = chance.shuffled(card for card in range(SET_SIZE) if card != shown)[:DECK_SIZE]
    return Fixed((*chance.shuffled([shown, *others]), waiting))(sitting, seat, actions)


def _variety(games: Sequence[Played]) -> Finding:
    decks = Counter(game.opening[:DECK_SIZE] for game in games)
    teams = Counter(frozenset(game.opening) for game in games)
    cards = Counter(card for game in games for card in game.opening[:DECK_SIZE])
    least, most = (
        count / len(games) for count in (min(cards[c] for c in range(SET_SIZE)), max(cards.values()))
    )
    commonest = max(teams.values()) / len(games)
    return Finding(
        f"Wizards Cup: the bot's first rounds in {len(games)} games",
        f"{len(decks)} decks from {len(teams)} teams, the commonest team in {commonest:.1%}, "
        f"and each Wizard in {least:.1%} to {most:.1%} of decks",
        "no team in over 10%, and every Wizard played",
        commonest <= 0.1 and least > 0,
    )


def _fixed_teams(finds: Sequence[Lineup]) -> Iterator[Finding]:
    for shuffles, how in ((False, "in a fixed order"), (True, "shuffled after the first round")):
        rates = [win_rate(series(Fixed(lineup, shuffles), _BOT, "fresh", _GAMES)) for lineup in finds]
        yield Finding(
            f"Wizards Cup: the best teams from a search of {STEPS:,} steps, {how}",
            "win " + ", ".join(f"{rate:.1%}" for rate in rates),
            "at most 65%",
            max(rates) <= 0.65,
        )


def _answers_earlier_rounds(lineup: Lineup) -> Finding:
    seeing, blind = (
        fmean(game.rounds[1] for game in series(bot, Fixed(lineup), "benchmark", _GAMES))
        for bot in (_BOT, _misled(_with_no_past))
    )
    work = "Wizards Cup: second rounds that the bot takes from a fixed team"
    return Finding(work, f"{seeing:.1%}, and {blind:.1%} with the first hidden", "more", seeing > blind)


def _answers_the_shown_card() -> Finding:
    seeing, misled = (
        fmean(
            play(bot, _playing_its_shown_card, f"benchmark {number}", number % 2, most_rounds=1).rounds[0]
            for number in _OPENINGS
        )
        for bot in (_BOT, _misled(_with_another_card_shown))
    )
    work = "Wizards Cup: first rounds that the bot takes from a player of the shown card"
    return Finding(work, f"{seeing:.1%}, and {misled:.1%} when shown a wrong one", "more", seeing > misled)


def wizards_cup_bot() -> Iterator[Finding]:
    def steps_forward(actions: Sequence[Action]) -> list[Action]:
        return [action for action in actions if "take_back" not in action and "restart" not in action]

    yield against_random("wizards-cup", "a random chooser", steps_forward, 0.65)
    games = series(_BOT, _FIRST_BOT, "benchmark", _GAMES)
    rate = win_rate(games)
    yield Finding(
        "Wizards Cup: the bot against the first bot", f"wins {rate:.1%}", "at least 50%", rate >= 0.5
    )
    yield _variety(games)
    yield _answers_the_shown_card()
    finds = best_finds(_BOT, [game.opening for game in games], GAME.house_pack)
    yield from _fixed_teams(finds)
    yield _answers_earlier_rounds(finds[0])
