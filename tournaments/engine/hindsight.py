"""Works back from knockout matches that were played to the draw and the verdicts that led to them."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from tournaments.engine.knockout import seed_order
from tournaments.engine.paths import EntrantId, Loser, Source, TableSource, Winner
from tournaments.engine.plan import MatchPlan
from tournaments.engine.qualification import Qualification, Tie
from tournaments.engine.ranking import Verdict

# The search keeps this many of the best-fitting guesses, and tries this many orders of one tie.
_GUESSES_KEPT = 24
_ORDERS_TRIED = 720

Order: TypeAlias = list[list[EntrantId]]


class Meeting(NamedTuple):
    home: EntrantId
    away: EntrantId
    winner: EntrantId | None  # None if it is still to be played


class _Guess(NamedTuple):
    tables: Qualification
    orders: list[Order]
    fit: tuple[int, int] = (0, 0)


def implied_orders(
    tables: Qualification, knockout: Sequence[MatchPlan], met: Sequence[Meeting]
) -> list[tuple[Order, bool]]:
    """The orders of open ties that fit the most meetings, each with whether no other fits as many.

    Entrants who never appear stay level. Between equal fits, home sides are taken to be first sides.
    """
    appeared = {entrant for meeting in met for entrant in (meeting.home, meeting.away)}

    def next_guesses(guess: _Guess) -> list[_Guess]:
        for tie in guess.tables.ties():
            if tie.blocking and appeared.intersection(tie.entrants) and (orders := _orders(tie, appeared)):
                settled = [(guess.tables.with_verdicts([_verdict(order)]), order) for order in orders]
                return [
                    _Guess(new, [*guess.orders, order], _fit(new, knockout, met)) for new, order in settled
                ]
        return []

    guesses = [_Guess(tables, [])]
    while any(following := [next_guesses(guess) for guess in guesses]):
        widened = [new for guess, more in zip(guesses, following, strict=True) for new in more or [guess]]
        guesses = sorted(widened, key=attrgetter("fit"), reverse=True)[:_GUESSES_KEPT]
    rivals = [guess for guess in guesses if guess.fit[0] == guesses[0].fit[0]]
    return [(order, all(order in rival.orders for rival in rivals)) for order in guesses[0].orders]


def _orders(tie: Tie, appeared: set[EntrantId]) -> list[Order]:
    seen = [entrant for entrant in tie.entrants if entrant in appeared]
    unseen = [entrant for entrant in tie.entrants if entrant not in appeared]
    if tie.group is None:  # among thirds, all that shows is who went through
        return [[seen, unseen]] if unseen else []
    levels = [[entrant] for entrant in seen] + ([unseen] if unseen else [])
    return [list(order) for order in islice(permutations(levels), _ORDERS_TRIED)]


def _verdict(order: Order) -> Verdict:
    return Verdict({entrant: place for place, level in enumerate(order) for entrant in level})


def _fit(tables: Qualification, knockout: Sequence[MatchPlan], met: Sequence[Meeting]) -> tuple[int, int]:
    """How many meetings fit the bracket if open ties fall kindly, and how many the same way round."""
    meetings_of: dict[EntrantId, dict[EntrantId, Meeting]] = defaultdict(dict)
    for meeting in met:
        meetings_of[meeting.home][meeting.away] = meetings_of[meeting.away][meeting.home] = meeting
    hopefuls: dict[Source, set[EntrantId]] = {}
    byes: set[Source] = set()
    fitting: set[Meeting] = set()
    same_way_round: set[Meeting] = set()
    for match in knockout:
        for source in match.sources:
            if isinstance(source, TableSource):
                hopefuls[source] = tables.hopefuls(source) or set()
            elif source not in hopefuls:
                byes.add(source)
        home, away = (hopefuls.get(source, set()) for source in match.sources)
        if byes.intersection(match.sources):
            hopefuls[Winner(match.key)] = home | away
            continue
        fits = {seen for entrant in home for other, seen in meetings_of[entrant].items() if other in away}
        fitting |= fits
        same_way_round.update(meeting for meeting in fits if meeting.home in home)
        decided = [meeting for meeting in fits if meeting.winner]
        hopefuls[Winner(match.key)] = {meeting.winner for meeting in decided if meeting.winner}
        hopefuls[Loser(match.key)] = {m.away if m.winner == m.home else m.home for m in decided}
    return len(fitting), len(same_way_round)


# A bracket's entrants or seeds, nested in pairs as they meet. Byes are left out.
_Tree: TypeAlias = "int | tuple[_Tree, _Tree]"


def implied_seeding(entrants: Sequence[EntrantId], met: Sequence[Meeting]) -> list[EntrantId]:
    """A seed order whose single-elimination bracket has these meetings, or failing that the order given."""
    trees: dict[EntrantId, _Tree] = {entrant: entrant for entrant in entrants}
    rounds_played = dict.fromkeys(entrants, 0)
    for home, away, winner in met:
        if home in trees and away in trees:  # else it is for third place
            trees[winner or home] = (trees.pop(home), trees.pop(away))
            rounds_played[winner or home] = max(rounds_played[home], rounds_played[away]) + 1
    if max(rounds_played.values(), default=0) > len(entrants).bit_length():
        return list(entrants)
    free: dict[str, deque[_Tree]] = defaultdict(deque)
    for branch in _branches(_bracket(len(entrants))):
        free[_shape(branch)].append(branch)
    by_seed: dict[int, int] = {}
    for tree in sorted(trees.values(), key=lambda tree: -len(_shape(tree))):
        slots = free[_shape(tree)]
        while slots and any(seed in by_seed for seed in _leaves(slots[0])):
            slots.popleft()
        if not slots:
            return list(entrants)
        by_seed.update(zip(_leaves(slots.popleft()), _leaves(tree), strict=True))
    return [EntrantId(by_seed[seed]) for seed in sorted(by_seed)]


def _bracket(size: int) -> _Tree:
    lines: list[_Tree] = list(seed_order(size))
    while len(lines) > 1:
        pairs = zip(lines[::2], lines[1::2], strict=True)
        lines = [
            upper if isinstance(lower, int) and lower > size else (upper, lower) for upper, lower in pairs
        ]
    return lines[0]


def _branches(tree: _Tree) -> Iterator[_Tree]:
    yield tree
    if isinstance(tree, tuple):
        yield from _branches(tree[0])
        yield from _branches(tree[1])


def _shape(tree: _Tree) -> str:
    return "." if isinstance(tree, int) else f"({''.join(sorted(map(_shape, tree)))})"


def _leaves(tree: _Tree) -> list[int]:
    """In an order that is the same for any two trees of one shape."""
    if isinstance(tree, int):
        return [tree]
    return [leaf for branch in sorted(tree, key=_shape) for leaf in _leaves(branch)]
