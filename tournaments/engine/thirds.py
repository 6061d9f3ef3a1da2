"""Sends the best third-placed teams to their slots in the bracket."""

from collections.abc import Sequence

from tournaments.engine.rules import ThirdsRules


def allocate(qualified_groups: Sequence[str], rules: ThirdsRules) -> list[str]:
    """The group that supplies each slot.

    It depends on which groups qualify and not on their order, so a tie among qualifiers changes nothing.
    """
    groups = sorted(qualified_groups)
    if rules.allocation is not None:
        return list(rules.allocation["".join(groups)])

    def clash(group: str, slot: int) -> int:
        opponent = rules.opponents[slot]
        if opponent is None or opponent[0] != group:
            return 0
        return 2 if opponent[1] == 1 else 1

    slots = range(len(groups))
    for slot in slots:
        group = groups[slot]
        if clash(group, slot):
            # Whoever comes the other way is from another group, so this can't make a new clash.
            other = min(slots, key=lambda candidate: clash(group, candidate))
            groups[slot], groups[other] = groups[other], groups[slot]
    return groups
