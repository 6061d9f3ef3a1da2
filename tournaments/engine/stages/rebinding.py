"""Rewrites a planned stage's sources and keys, so that one structure serves wherever it is put."""

from collections.abc import Mapping
from dataclasses import replace

from tournaments.engine.paths import EntrantId, MatchSource, Named, Source
from tournaments.engine.plan import MatchPlan, StagePlan


def rebound(plan: StagePlan, sources: Mapping[Source, Source]) -> StagePlan:
    """Return the stage with these sources in the place of those, among its groups' members too."""
    if not sources:
        return plan

    def member(entrant: EntrantId) -> EntrantId:
        source = sources.get(Named(entrant))
        return source.entrant if isinstance(source, Named) else entrant

    return replace(
        plan,
        matches=[replace(m, sources=tuple(sources.get(s, s) for s in m.sources)) for m in plan.matches],
        groups={name: list(map(member, members)) for name, members in plan.groups.items()},
    )


def with_keys_prefixed(plan: StagePlan, prefix: str) -> StagePlan:
    return replace(plan, matches=[prefixed(match, prefix) for match in plan.matches]) if prefix else plan


def prefixed(match: MatchPlan, prefix: str) -> MatchPlan:
    sources = (replace(s, match=prefix + s.match) if isinstance(s, MatchSource) else s for s in match.sources)
    return replace(match, key=prefix + match.key, sources=tuple(sources))
