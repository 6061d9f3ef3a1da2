"""Shares out table numbers, so that stages that are played at the same time have none in common."""

from collections.abc import Sequence

from tournaments.engine.plan import StagePlan


def with_tables(plans: Sequence[StagePlan]) -> list[StagePlan]:
    """A game's tables are on its tiles, so the others' are fitted round them."""
    over, numbered, last_table = _over_before(plans), list(plans), dict[int, int]()
    for at in sorted(range(len(plans)), key=lambda at: not any(one.table for one in plans[at].matches[:1])):
        beside = (
            last for other, last in last_table.items() if other not in over[at] and at not in over[other]
        )
        numbered[at], last_table[at] = plans[at].kind.at_tables(plans[at], max(beside, default=0))
    return numbered


def _over_before(plans: Sequence[StagePlan]) -> list[set[int]]:
    """Return, for each stage, those that are sure to be over before it begins."""
    found: list[set[int]] = []
    for plan in plans:
        over: set[int] = set()
        for intake in plan.rules.entry.intakes if plan.rules.entry else ():
            if intake.stage is not None:
                source = plans[intake.stage]
                over |= found[intake.stage]
                if all(source.kind.decides(match, intake) for match in source.matches):
                    over.add(intake.stage)
        found.append(over)
    return found
