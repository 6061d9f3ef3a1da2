"""Which matches have to wait for which."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from tournaments.engine.paths import BYE, MatchSource, Place, TableSource
from tournaments.engine.rules import StageKind
from tournaments.models import Stage
from tournaments.store.matches import StoredMatch


class Dependency(NamedTuple):
    """By id: none of the followers can start until all the feeders are over."""

    feeders: tuple[int, ...]
    followers: list[int]


def in_running_order(matches: Iterable[StoredMatch]) -> list[StoredMatch]:
    """Numbers alone won't do: late entries can push a Swiss match's past those of the top cut."""
    return sorted(matches, key=attrgetter("stage_id", "number"))


def dependencies(
    matches: Sequence[StoredMatch], stages: Mapping[int, Stage], unpaired: Collection[int] = ()
) -> list[Dependency]:
    """For all of an event's matches, earliest first. `unpaired` stands for Swiss matches still to come.

    A match waits for those that feed it, through any byes, and for the whole of a group that does.
    Matches with the same feeders share one entry, which keeps this small after a large group stage.
    """
    in_tables = [match for match in matches if match.plan.group is not None]
    groups, rounds = defaultdict(set), defaultdict(set)
    for match in in_tables:
        groups[match.plan.group].add(match.id)
        rounds[match.plan.round].add(match.id)
    whole_group = {name: frozenset({*ids, *unpaired}) for name, ids in groups.items()}
    whole_round = {number: frozenset(ids) for number, ids in rounds.items()}
    every_group = frozenset().union(*whole_group.values())
    passed_on: dict[str, frozenset[frozenset[int]]] = {}
    last_of: dict[int, int] = {}
    followers = defaultdict(list)
    for match in in_running_order(matches):
        needs: set[frozenset[int]] = set()
        for source, occupant in zip(match.plan.sources, match.state.occupants, strict=True):
            if occupant is BYE:
                continue
            if isinstance(source, MatchSource):
                needs |= passed_on[source.match]
            elif isinstance(source, Place):
                needs.add(whole_group.get(source.group, frozenset()))
            elif isinstance(source, TableSource):  # the best thirds are known only when every group is over
                needs.add(every_group)
        if every_group in needs:  # which takes in any single one
            needs = {need for need in needs if need.isdisjoint(every_group)} | {every_group}
        kind = stages[match.stage_id].kind
        if kind == StageKind.SWISS:
            needs.add(whole_round.get(match.plan.round - 1, frozenset()))
        elif kind == StageKind.LEADERBOARD:
            needs.add(frozenset(last_of[one] for one in match.state.entrants if one in last_of))
            last_of.update(dict.fromkeys(match.state.entrants, match.id))
        if match.is_to_be_played or match.state.result:
            passed_on[match.plan.key] = frozenset([frozenset([match.id])])
            followers[frozenset(needs)].append(match.id)
        else:
            passed_on[match.plan.key] = frozenset(needs)
    return [Dependency(tuple(sorted(chain(*needs))), ids) for needs, ids in followers.items() if any(needs)]


def with_followers(ids: Iterable[int], order: Sequence[Dependency]) -> set[int]:
    """These matches, and all that wait for them however indirectly."""
    found = set(ids)
    for feeders, followers in order:
        if not found.isdisjoint(feeders):
            found.update(followers)
    return found


def chain_lengths(order: Sequence[Dependency]) -> dict[int, int]:
    """For each match, how many must still be played one after another once it is over."""
    lengths: dict[int, int] = defaultdict(int)
    for feeders, followers in reversed(order):
        longest = 1 + max(lengths[follower] for follower in followers)
        for feeder in feeders:
            lengths[feeder] = max(lengths[feeder], longest)
    return lengths
