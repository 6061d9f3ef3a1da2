"""Small chains of stages, as the option `stages`."""

from tournaments.engine.cast import NewEntrant


def stage(name, format_name, *sources, carry=False, **options):
    """A source is a stage's name, or None for seeds, then the first and last place and perhaps `best`."""
    fields = ("stage", "first", "last", "best")
    taken = [{key: value for key, value in zip(fields, one, strict=False) if value} for one in sources]
    given = {"name": name, "format": format_name, "options": options, "from": taken, "carry": carry}
    return {key: value for key, value in given.items() if value}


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
