"""Draws a chain of stages at random."""

from contextlib import suppress

from common.errors import BadInput
from tests.support.chains import Hall, stage


def random_chain(chance, most_entrants=20, **options):
    """Return a size, and two to four stages that can be planned for it."""
    while True:
        size = chance.randint(6, most_entrants)
        stages, late = [_stage(chance, "S1", [])], chance.choice([0, 0, 0, 1, 2, 4])
        for _try in range(40):
            if len(stages) == 4 or (stages[1:] and chance.random() < 0.1):
                break
            sources = [_source(chance, stages) for _source_number in range(chance.choice([1, 1, 1, 2]))]
            joining = [(None, 1, late)] if late and chance.random() < 0.5 else []
            longer = [*stages, _stage(chance, f"S{len(stages) + 1}", joining + sources)]
            with suppress(BadInput):
                Hall.of(size, *longer, **options)
                stages = longer
        if stages[1:]:
            return size, stages


def _source(chance, stages):
    first = chance.choice([1, 1, 1, 2, 3, 3, 5, 9])
    last = first + chance.choice([0, 1, 1, 3, 3, 5, 7])
    return chance.choice(stages)["name"], first, last, chance.choice([None, None, None, 2, 3, 5])


def _stage(chance, name, sources):
    pick = chance.choice
    format_name, options = pick(
        [
            ("round-robin", {"groups": pick([1, 2, 3]), "legs": pick([1, 1, 2])}),
            ("round-robin", {"groups": pick([1, 2, 4]), "ranking": "uefa"}),
            ("swiss", {"rounds": pick([1, 2, 3])}),
            ("single-elimination", {"places": pick([2, 4, 8]), "groups": pick([1, 1, 2])}),
            (
                "single-elimination",
                {"legs": 2, "final_legs": pick([1, 2]), "away_goals": pick([True, False])},
            ),
            ("double-elimination", {"finals_best_of": 3, "groups": pick([1, 1, 2])}),
            (
                "pods",
                {"seats": pick([3, 4, 5]), "rounds": pick([1, 2, 3]), "pairing": pick(["mix", "swiss"])},
            ),
            ("heats", {"seats": pick([3, 4, 6]), "advance": pick([1, 2])}),
            ("league-phase", {"pots": 2, "opponents_per_pot": pick([1, 2])}),
        ]
    )
    carries = bool(sources) and format_name in ("round-robin", "swiss") and chance.random() < 0.4
    return stage(name, format_name, *sources, carry=carries, **options)
