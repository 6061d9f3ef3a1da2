"""Lays a group stage's qualifiers into a bracket, keeping group-mates apart for as long as it can."""

from collections.abc import Sequence

from tournaments.engine.knockout import seed_order
from tournaments.engine.paths import BestThird, EitherWinner, Nobody, Place, Source


def crossed_lines(groups: Sequence[str], places: int, best_thirds: int) -> list[Source]:
    """Winners take the top seeds, then runners-up and so on, then the best thirds."""
    count = len(groups)
    order = seed_order(count * places + best_thirds)
    line_of_seed = {seed: line for line, seed in enumerate(order)}
    lines: list[Source] = [Nobody()] * len(order)
    taken: list[list[int]] = [[] for _ in groups]
    for place in range(1, places + 1):
        free = [line_of_seed[seed] for seed in range(count * (place - 1) + 1, count * place + 1)]
        chosen = free if place == 1 else _furthest_from_mates(free, taken, len(order))
        for group, mates, line in zip(groups, taken, chosen, strict=True):
            lines[line] = Place(group, place)
            mates.append(line)
    for slot in range(best_thirds):
        lines[line_of_seed[count * places + slot + 1]] = BestThird(slot)
    if best_thirds == 1:
        _let_winner_dodge(lines, lines.index(BestThird(0)) ^ 1, [mates[0] for mates in taken])
    return lines


def _meeting_round(line: int, other: int) -> int:
    return (line ^ other).bit_length()


def _furthest_from_mates(free: list[int], taken: list[list[int]], size: int) -> list[int]:
    """One free line for each group. Meeting a mate a round earlier costs more than any later meetings."""
    base, rounds = len(taken) * len(taken[0]) + 1, size.bit_length()
    price = [base ** (rounds - meeting) for meeting in range(rounds + 1)]
    costs = [
        {line: sum(price[_meeting_round(line, mate)] for mate in mates) for line in free} for mates in taken
    ]
    left, chosen = dict.fromkeys(free), []
    for cost in costs:
        chosen.append(min(left, key=cost.__getitem__))
        del left[chosen[-1]]
    # The last groups took what was left, so trade lines while a trade helps.
    lowest = [min(cost.values()) for cost in costs]
    traded = True
    while traded:
        traded = False
        for one, cost in enumerate(costs):
            for other, other_cost in enumerate(costs if cost[chosen[one]] > lowest[one] else ()):
                mine, theirs = chosen[one], chosen[other]
                if cost[theirs] + other_cost[mine] < cost[mine] + other_cost[theirs]:
                    chosen[one], chosen[other], traded = theirs, mine, True
    return chosen


def _let_winner_dodge(lines: list[Source], facing_third: int, winners: list[int]) -> None:
    """A lone third has no other slot to move to, so the winner facing it moves instead."""
    others = [line for line in winners if line != facing_third]
    if facing_third not in winners or not others:
        return
    nearest = min(others, key=lambda line: _meeting_round(line, facing_third))
    first, second = lines[facing_third], lines[nearest]
    if isinstance(first, Place) and isinstance(second, Place):
        lines[facing_third] = EitherWinner(first.group, second.group, if_third_from=first.group)
        lines[nearest] = EitherWinner(second.group, first.group, if_third_from=first.group)
