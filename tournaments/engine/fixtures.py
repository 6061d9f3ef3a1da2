"""Who meets whom, and in which round, when everyone plays everyone."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

import rustworkx

from common.chance import Chance
from common.errors import BadInput
from common.phrases import phrase as _
from common.text import cached_text
from tournaments.engine.limits import MAX_GROUP_SIZE, MAX_MATCHES
from tournaments.engine.paths import Named
from tournaments.engine.plan import Entry, Fixture, MatchPlan, StagePlan
from tournaments.engine.rules import SportRules, StageRules
from tournaments.engine.stages.kind import Kind

_MOST_PACKED, _FEWEST_TRIES = 4000, 12  # fixtures, and shuffles of them


def check_match_count(count: int) -> None:
    if count > MAX_MATCHES:
        message = _("This would make %(count)d matches, and an event holds at most %(most)d.")
        raise BadInput({"entrants": message % {"count": count, "most": MAX_MATCHES}})


def check_group_sizes(sizes: Sequence[int], legs: int) -> None:
    check_match_count(sum(size * (size - 1) // 2 * legs for size in sizes))
    if max(sizes) > MAX_GROUP_SIZE:
        message = _("A round robin holds at most %(most)d entrants, not %(size)d. Split them into groups.")
        raise BadInput({"entrants": message % {"most": MAX_GROUP_SIZE, "size": max(sizes)}})


def all_play_all(seeds: Sequence[int], legs: int, sport: SportRules | None = None) -> list[Fixture]:
    """Each later leg repeats the one before with sides swapped."""
    by_berger = sport is not None and sport.is_chess
    rounds = list((_berger_table if by_berger else _one_leg)(len(seeds)))
    fixtures = []
    for leg in range(legs):
        # As FIDE advises, or somebody would have one colour three times running between two legs.
        turns_its_end = by_berger and leg < legs - 1
        own = [*rounds[:-2], *rounds[:-3:-1]] if turns_its_end else rounds
        for number, pairs in enumerate(own, leg * len(rounds) + 1):
            for pair in pairs:
                home, away = (seeds[position] for position in (pair[::-1] if leg % 2 else pair))
                fixtures.append(Fixture(f"R{number}-{home}v{away}", home, away, number))
    return fixtures


def _one_leg(size: int) -> Iterator[list[tuple[int, int]]]:
    """The circle method, with sides alternating as often as they can. In an odd field one rests."""
    circle = size - 1 + size % 2
    for turn in range(circle):
        pairs = [] if size % 2 else [(turn, circle) if turn % 2 == 0 else (circle, turn)]
        for step in range(1, circle // 2 + 1):
            ahead, behind = (turn + step) % circle, (turn - step) % circle
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        yield pairs


def _berger_table(size: int) -> Iterator[list[tuple[int, int]]]:
    """FIDE's order of play, top board first. In an odd field whoever would meet the last number rests."""
    circle = size - 1 + size % 2
    for turn in range(circle):
        first = turn * (circle + 1) // 2 % circle
        pairs = [] if size % 2 else [(circle, first) if turn % 2 else (first, circle)]
        yield pairs + [
            ((first + step) % circle, (first - step) % circle) for step in range(1, circle // 2 + 1)
        ]


def completed(
    given: Sequence[Fixture], seeds: Sequence[int], legs: int, sport: SportRules | None = None
) -> list[Fixture]:
    """The given fixtures, and those that a full round robin would add to them."""
    if not given:
        return all_play_all(seeds, legs, sport)
    hosted = Counter((fixture.home, fixture.away) for fixture in given)
    met = hosted.get
    if all(met((one, other), 0) + met((other, one), 0) >= legs for one, other in combinations(seeds, 2)):
        return list(given)
    added = []
    for fixture in all_play_all(seeds, legs, sport):
        home, away = fixture.home, fixture.away
        if hosted[home, away] + hosted[away, home] < legs:
            if hosted[home, away] > hosted[away, home]:
                home, away = away, home
            hosted[home, away] += 1
            added.append(Fixture(fixture.key, home, away))
    return [*given, *added]


def with_rounds(fixtures: Sequence[Fixture], earliest: int = 1) -> list[Fixture]:
    """Give each fixture that has no round the first one in which both sides are free."""
    if all(fixture.round for fixture in fixtures):
        return list(fixtures)
    fixtures = sorted(fixtures, key=lambda one: not one.round)
    numbers = first_free_rounds([((one.home, one.away), one.round) for one in fixtures], earliest)
    return [Fixture(one.key, one.home, one.away, n) for one, n in zip(fixtures, numbers, strict=True)]


def first_free_rounds(
    meetings: Sequence[tuple[Sequence[Hashable], int | None]], earliest: int = 1
) -> list[int]:
    """Return the round of each: its own, or else the first in which all its sides are free."""
    busy: dict[Hashable, set[int]] = defaultdict(set)
    first_free: dict[Hashable, int] = defaultdict(lambda: earliest)

    def book(sides: Sequence[Hashable], number: int) -> int:
        for side in sides:
            busy[side].add(number)
            while first_free[side] in busy[side]:
                first_free[side] += 1
        return number

    def first_for(sides: Sequence[Hashable]) -> int:
        taken, number = [busy[side] for side in sides], max(map(first_free.__getitem__, sides))
        while any(number in own for own in taken):
            number += 1
        return number

    for sides, number in meetings:
        if number:
            book(sides, number)
    return [number or book(sides, first_for(sides)) for sides, number in meetings]


def table_stage(
    name: str,
    kind: Kind,
    groups: Mapping[str, Sequence[Entry]],
    fixtures: Sequence[Fixture],
    rules: StageRules,
) -> StagePlan:
    by_seed = {entry.seed: (group, Named(entry.id)) for group, entries in groups.items() for entry in entries}
    matches, label_of = [], cache(round_label)
    for fixture in with_rounds(fixtures):
        (group, home), (_same_group, away) = by_seed[fixture.home], by_seed[fixture.away]
        number = fixture.round or 1
        label = label_of(number)
        matches.append(MatchPlan(fixture.key, number, label, (home, away), group, best_of=rules.best_of))
    matches.sort(key=lambda match: match.round)
    members = {group: [entry.id for entry in entries] for group, entries in groups.items()}
    return StagePlan(name, kind, rules, matches, members)


@cached_text
def round_label(number: int) -> str:
    return _("Round %d") % number


def in_fewest_rounds(plan: StagePlan, matches: Sequence[MatchPlan]) -> StagePlan:
    """Return the stage with only these of its matches, in rounds that close up behind those left out."""
    seeds = {source: seed for seed, source in enumerate({s: None for m in matches for s in m.sources})}
    fixtures = [Fixture(match.key, *(seeds[source] for source in match.sources[:2])) for match in matches]
    rounds = {fixture.key: fixture.round or 1 for fixture in in_full_rounds(fixtures, Chance("rounds"))}
    kept = [replace(m, round=rounds[m.key], label=round_label(rounds[m.key])) for m in matches]
    return replace(plan, matches=sorted(kept, key=lambda match: match.round))


def in_full_rounds(fixtures: Sequence[Fixture], chance: Chance) -> list[Fixture]:
    """Give the fixtures rounds in which as many play as can, so that there are as few as could be found."""
    busiest = max(Counter(seed for one in fixtures for seed in (one.home, one.away)).values(), default=0)
    if len(fixtures) > _MOST_PACKED:
        return with_rounds(fixtures)
    best: list[Fixture] = []
    for _try in range(max(1, _MOST_PACKED // 8 // max(len(fixtures), 1)) + _FEWEST_TRIES):
        left, packed = chance.shuffled(fixtures), list[Fixture]()
        while left:
            number, due = (packed[-1].round or 0) + 1 if packed else 1, _fullest_round(left)
            packed += [replace(one, round=number) for one in due]
            left = [one for one in left if one not in due]
        best = min(best or packed, packed, key=lambda tried: tried[-1].round or 0) if packed else []
        if not best or best[-1].round == busiest:
            break
    return best


def _fullest_round(fixtures: Sequence[Fixture]) -> dict[Fixture, None]:
    """Those with the most matches left go first."""
    load = Counter(seed for one in fixtures for seed in (one.home, one.away))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = dict(zip(load, graph.add_nodes_from(list(load)), strict=True))
    by_pair = {frozenset((node[one.home], node[one.away])): one for one in reversed(fixtures)}
    graph.add_edges_from(
        [(node[f.home], node[f.away], load[f.home] + load[f.away]) for f in by_pair.values()]
    )
    found = {
        frozenset(pair) for pair in rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    }
    return {one: None for pair, one in by_pair.items() if pair in found}


def for_a_newcomer(
    existing: Sequence[Fixture], newcomer: int, opponents: Sequence[int], legs: int, earliest: int
) -> list[Fixture]:
    """Each goes into the first round, from the earliest, in which both are free. Sides alternate."""
    pairs = [
        (leg, *(newcomer, opponent)[:: -1 if (index + leg) % 2 else 1])
        for leg in range(legs)
        for index, opponent in enumerate(opponents)
    ]
    added = [Fixture(f"L{leg + 1}-{home}v{away}", home, away) for leg, home, away in pairs]
    return with_rounds([*existing, *added], earliest)[len(existing) :]
