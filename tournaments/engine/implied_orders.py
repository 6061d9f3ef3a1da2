"""Works back from knockout matches that were played to the draw and the verdicts that led to them."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, permutations
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from tournaments.engine.event import Berths, LiveStage, Qualifier
from tournaments.engine.knockout import seed_order
from tournaments.engine.memory import MemoryEvent
from tournaments.engine.paths import Berth, EntrantId, Loser, SameSide, Source, TableSource, Winner
from tournaments.engine.plan import MatchPlan
from tournaments.engine.qualification import Qualification, Tie
from tournaments.engine.ranking import Verdict
from tournaments.engine.stages.entry import filled
from tournaments.engine.view import EventView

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
    event: MemoryEvent, stage: LiveStage, later: Mapping[LiveStage, Sequence[Meeting]]
) -> list[tuple[Order, bool]]:
    """The orders of a stage's open ties that best fit the later meetings, each with whether it alone does.

    Entrants who never appear stay level. Between equal fits, home sides are taken to be first sides.
    """
    appeared = {entrant for met in later.values() for one in met for entrant in (one.home, one.away)}

    def fit(tables: Qualification) -> tuple[int, int]:
        fits = [_fit_of_stage(event, stage, tables, taker, met) for taker, met in later.items()]
        return sum(one[0] for one in fits), sum(one[1] for one in fits)

    def next_guesses(guess: _Guess) -> list[_Guess]:
        for tie in guess.tables.ties():
            if tie.blocking and appeared.intersection(tie.entrants) and (orders := _orders(tie, appeared)):
                settled = [(guess.tables.with_verdicts([verdict_for(order)]), order) for order in orders]
                return [_Guess(new, [*guess.orders, order], fit(new)) for new, order in settled]
        return []

    guesses = [_Guess(EventView(event).tables(stage), [])]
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


def verdict_for(order: Order) -> Verdict:
    return Verdict({entrant: place for place, level in enumerate(order) for entrant in level})


def _fit_of_stage(
    event: MemoryEvent, source: LiveStage, tables: Qualification, stage: LiveStage, met: Sequence[Meeting]
) -> tuple[int, int]:
    """How many meetings fit the stage that these tables would fill, and how many the same way round."""
    plans = [match.plan for match in event.matches_in(stage)]
    if not stage.has_berths:
        return _fit(lambda one: tables.hopefuls(one) if isinstance(one, TableSource) else None, plans, met)
    berths = _berths_from(event, source, tables, stage)
    holders = berths.holders if berths.are_known else {}
    if stage.kind.takes_tables and not stage.rules.table:
        seats = {holder.entrant: number for number, holder in holders.items()}
        both = [one for one in met if one.home in seats and one.away in seats]
        return len(both), sum(seats[one.home] < seats[one.away] for one in both)
    if stage.rules.table:
        groups = {holder.entrant: berths.plans[number - 1].group for number, holder in holders.items()}
        return sum(one.home in groups and groups[one.home] == groups.get(one.away) for one in met), 0

    def hopefuls(one: Source) -> set[EntrantId] | None:
        if not isinstance(one, Berth):
            return None
        has_lots = stage.rules.entry and stage.rules.entry.lots
        numbers = (one.number, _shares_a_lot_with(one.number)) if has_lots else (one.number,)
        return {holders[number].entrant for number in numbers if number in holders}

    return _fit(hopefuls, plans, met)


def _berths_from(event: MemoryEvent, source: LiveStage, tables: Qualification, stage: LiveStage) -> Berths:
    """Berths are filled all at once, so ties that are still open are taken as they are listed."""
    while ties := [tie for tie in tables.ties() if tie.blocking]:
        tables = tables.with_verdicts([verdict_for([[entrant] for entrant in tie.entrants]) for tie in ties])
    decided, event.decisions[source.position] = event.decisions[source.position], list(tables.verdicts)
    berths = filled(EventView(event), stage)
    event.decisions[source.position] = decided
    return berths


def _as_single_matches(knockout: Sequence[MatchPlan]) -> Iterator[MatchPlan]:
    first_legs = {match.key: match for match in knockout if match.leg == 1}
    for match in (match for match in knockout if match.leg != 1):
        if isinstance(side := match.sources[0], SameSide):
            yield replace(match, sources=first_legs[side.match].sources[::-1])
        else:
            yield match


def _fit(
    entering: Callable[[Source], set[EntrantId] | None], knockout: Sequence[MatchPlan], met: Sequence[Meeting]
) -> tuple[int, int]:
    """As `_fit_of_stage`, for a bracket, if whatever is open falls kindly."""
    meetings_of: dict[EntrantId, dict[EntrantId, Meeting]] = defaultdict(dict)
    for meeting in met:
        meetings_of[meeting.home][meeting.away] = meetings_of[meeting.away][meeting.home] = meeting
    hopefuls: dict[Source, set[EntrantId]] = {}
    byes: set[Source] = set()
    fitting: set[Meeting] = set()
    same_way_round: set[Meeting] = set()
    for match in _as_single_matches(knockout):
        for source in match.sources:
            if isinstance(source, TableSource | Berth):
                hopefuls[source] = entering(source) or set()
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


def _shares_a_lot_with(seed: int) -> int:
    return ((seed - 1) ^ 1) + 1


def implied_upper_half(
    berths: Berths, met: Iterable[Sequence[EntrantId]], preferred: Iterable[EntrantId]
) -> list[Qualifier]:
    """Return who takes the upper half, of each lot that is tied to one of the `preferred`.

    Those who meet are in one half, unless earlier meetings have put them apart, as they have the finalists.
    The first of the preferred takes the upper half, and so does each whose half is then still open.
    """
    by_seed = {holder.seed: holder for holder in berths.holders.values()}
    seeds = {holder.entrant: seed for seed, holder in by_seed.items()}
    together = {seed: {seed} for own in by_seed for seed in (own, _shares_a_lot_with(own))}
    for home, away in ([seeds[one] for one in pair] for pair in met if seeds.keys() >= set(pair)):
        if _shares_a_lot_with(away) not in together[home]:
            for one, other in ((home, away), (_shares_a_lot_with(home), _shares_a_lot_with(away))):
                joined = together[one] | together[other]
                together.update(dict.fromkeys(joined, joined))
    upper: set[int] = set()
    for seed in (seeds[entrant] for entrant in preferred if entrant in seeds):
        if _shares_a_lot_with(seed) not in upper:
            upper |= together[seed]
    return [by_seed[seed] for seed in sorted(upper) if seed in by_seed]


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
