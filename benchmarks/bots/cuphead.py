"""The bot and the house pack of Cuphead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from benchmarks.bots import first_cuphead
from benchmarks.bots.cuphead_battles import Bot, Fought, campaign, fight, unequipped
from benchmarks.measuring import Finding
from games.cuphead.bot import choose
from games.cuphead.game import GAME
from games.cuphead.grades import GRADES

_BATTLES = 400
_BY_TIMER = {f"{timer} s": (1, timer) for timer in (20, 15, 10)}
_BY_BOSS = {f"Boss {boss}": (boss, 20) for boss in (1, 4, 8)}


@cache
def _knockout_rate(bot: Bot, boss: int, timer: int) -> float:
    return _won([unequipped(bot, boss, timer, f"benchmark {number}") for number in range(_BATTLES)])


def _won(battles: Sequence[Fought]) -> float:
    return sum(battle.record.won for battle in battles) / len(battles)


def _campaigns(players: int) -> list[Fought]:
    """Whole ones, until they hold enough Knockouts."""
    battles, number = list[Fought](), 0
    while sum(battle.record.won for battle in battles) < _BATTLES:
        battles += campaign(choose, players, f"benchmark {number}")
        number += 1
    return battles


def _falling_rates() -> Iterator[Finding]:
    for setting, levels in (("against Boss 1", _BY_TIMER), ("on the 20-second timer", _BY_BOSS)):
        rates = {level: _knockout_rate(choose, *battle) for level, battle in levels.items()}
        measured = ", ".join(f"{level} {rate:.1%}" for level, rate in rates.items())
        falling = all(easier > harder for easier, harder in pairwise(rates.values()))
        yield Finding(f"Cuphead: the bot's solo wins {setting}", measured, "falling", falling)


def _grades(wins: Sequence[Fought]) -> Finding:
    counts = Counter(win.record.grade for win in wins)
    shares = {grade: counts[grade] / len(wins) for grade in GRADES}
    top = shares["A+"] + shares["A"] + shares["A-"]
    return Finding(
        f"Cuphead: the grades of {len(wins)} solo wins in campaigns",
        ", ".join(f"{grade} {share:.1%}" for grade, share in shares.items()) + f"; A- or better {top:.1%}",
        "at most 15% F, and at least 10% A- or better",
        shares["F"] <= 0.15 and top >= 0.1,
    )


def _time_tokens(wins: Sequence[Fought]) -> Finding:
    fought, outlasted = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for win in wins:
        boss = win.record.boss
        fought.update(
            (boss, phase) for phase, _cards in enumerate(GAME.house_pack.bosses[boss - 1].phases, 1)
        )
        outlasted.update((boss, phase) for phase in win.outlasted)
    worst = max(outlasted[phase] / count for phase, count in fought.items())
    return Finding(
        "Cuphead: the phases of those wins whose Attack pile ran out",
        f"{outlasted.total() / fought.total():.1%}, and {worst:.1%} for the worst phase",
        "under half for every phase",
        worst < 0.5,
    )


def _against_the_first_bot(solo: Sequence[Fought]) -> Finding:
    refought = [fight(first_cuphead.choose, 1, battle.options, battle.seed) for battle in solo]
    rates = {"those campaigns' battles": (_won(solo), _won(refought))}
    for boss, timer in dict.fromkeys([*_BY_TIMER.values(), *_BY_BOSS.values()]):
        now, first = (_knockout_rate(bot, boss, timer) for bot in (choose, first_cuphead.choose))
        rates[f"Boss {boss} at {timer} s"] = now, first
    return Finding(
        "Cuphead: solo wins of the bot and the first bot, on the same seeds",
        ", ".join(f"{setting} {now:.1%} to {first:.1%}" for setting, (now, first) in rates.items()),
        "at least as many",
        all(now >= first for now, first in rates.values()),
    )


def _party_of_four() -> Finding:
    battles = _campaigns(4)
    lost = Counter(battle.record.boss for battle in battles if not battle.record.won)
    fought = Counter(battle.record.boss for battle in battles)
    by_boss = ", ".join(f"{lost[boss]} of {fought[boss]} to Boss {boss}" for boss in sorted(lost))
    return Finding(
        f"Cuphead: four bots in {len(battles)} battles of campaigns",
        f"lose {lost.total() / len(battles):.1%} ({by_boss})",
        "some losses",
        bool(lost),
    )


def cuphead_bot() -> Iterator[Finding]:
    yield from _falling_rates()
    solo = _campaigns(1)
    wins = [battle for battle in solo if battle.record.won]
    yield _grades(wins)
    yield _time_tokens(wins)
    yield _against_the_first_bot(solo)
    yield _party_of_four()
