"""Small chains of stages, as the option `stages`."""

from tests.support.chains import stage
from tournaments.engine.new_entrants import NewEntrant

TWO_GROUPS = [NewEntrant(str(seed), group=group) for seed, group in enumerate("ABBAABBA", 1)]

GOLD_AND_SILVER = [
    stage("Groups", "round-robin", groups=2),
    stage("Gold", "single-elimination", ("Groups", 1, 2)),
    stage("Silver", "single-elimination", ("Groups", 3, 4)),
]
PLATE = [stage("Main", "single-elimination"), stage("Plate", "single-elimination", ("Main", 5, 8))]
CARRIED = [
    stage("First", "round-robin", groups=2),
    stage("Second", "round-robin", ("First", 1, 2), carry=True),
]
QUALIFIERS = [
    stage("Qualifiers", "single-elimination", groups=2),
    stage("Open", "swiss", (None, 1, 3), ("Qualifiers", 1, 1), rounds=2),
]
TWO_TABLES = [
    stage("Opening", "single-elimination", groups=3),
    stage("Upper", "round-robin", ("Opening", 1, 1)),
    stage("Lower", "round-robin", ("Opening", 2, 2)),
]
