"""The shape of a knockout bracket."""

from collections.abc import Sequence

from common.text import gettext as _
from tournaments.engine.paths import Loser, Nobody, Seed, Source, Winner
from tournaments.engine.plan import MatchPlan, StagePlan
from tournaments.engine.rules import StageKind, StageRules

THIRD_PLACE_KEY = "third-place"


def seed_order(entrants: int) -> list[int]:
    """The seeds from the top line to the bottom. Numbers past the field are byes, facing the best seeds."""
    order = [1]
    while len(order) < entrants:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


def seeded_lines(entrants: int) -> list[Source]:
    return [Seed(seed) if seed <= entrants else Nobody() for seed in seed_order(entrants)]


def neighbours(lines: Sequence[Source]) -> list[tuple[Source, Source]]:
    return list(zip(lines[::2], lines[1::2], strict=True))


def round_label(sides: int) -> str:
    names = {2: _("Final"), 4: _("Semi-final"), 8: _("Quarter-final")}
    return names.get(sides) or _("Round of %d") % sides


def knockout_stage(lines: Sequence[Source], *, third_place: bool, best_of: int = 1) -> StagePlan:
    """Neighbouring lines meet, then neighbouring winners, down to the final."""
    matches: list[MatchPlan] = []
    round_number = 0
    while len(lines) > 1:
        round_number += 1
        if third_place and len(lines) == 2 and round_number > 1:
            losers = tuple(Loser(semi_final.key) for semi_final in matches[-2:])
            matches.append(
                MatchPlan(THIRD_PLACE_KEY, round_number, _("Third place"), losers, assured_place=4)
            )
        label = round_label(len(lines))
        this_round = [
            MatchPlan(f"K{round_number}-{index}", round_number, label, pair, assured_place=len(lines))
            for index, pair in enumerate(neighbours(lines), 1)
        ]
        matches += this_round
        lines = [Winner(match.key) for match in this_round]
    return StagePlan(_("Knockout"), StageKind.SINGLE_ELIMINATION, StageRules(best_of=best_of), matches)
