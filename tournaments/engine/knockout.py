"""The shape of a knockout bracket."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from common.phrases import ordinal
from common.phrases import phrase as _
from tournaments.engine.groups import groups_of
from tournaments.engine.limits import MAX_ENTRANTS
from tournaments.engine.paths import BestThird, Loser, Nobody, Place, SameSide, Seed, Source, Winner
from tournaments.engine.plan import Draw, MatchPlan, StagePlan
from tournaments.engine.rules import EntryRules, Intake, StageRules, ThirdsRules
from tournaments.engine.stages.brackets import SINGLE_ELIMINATION
from tournaments.engine.stages.rebinding import prefixed

THIRD_PLACE_KEY = "third-place"


@dataclass(frozen=True)
class Knockout:
    """How a bracket is played."""

    places: int = 2  # each down to this one is played out
    best_of: int = 1
    finals_best_of: int | None = None
    finals_from: int = 2
    legs: int = 1
    final_legs: int = 1
    away_goals: bool = False
    play_off: str = ""  # names a first round that the top seeds skip, with no bye

    def best_of_for(self, assured_place: int, size: int = MAX_ENTRANTS) -> int:
        is_a_final = min(assured_place, size) <= self.finals_from
        return self.finals_best_of if self.finals_best_of and is_a_final else self.best_of


def seed_order(entrants: int) -> list[int]:
    """The seeds from the top line to the bottom. Numbers past the field are byes, facing the best seeds."""
    order = [1]
    while len(order) < entrants:
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order


def seeded_lines(sources: Sequence[Source]) -> list[Source]:
    """Return a bracket's lines, top to bottom, for sources in seed order."""
    return [sources[seed - 1] if seed <= len(sources) else Nobody() for seed in seed_order(len(sources))]


def neighbours(lines: Sequence[Source]) -> list[tuple[Source, Source]]:
    return list(zip(lines[::2], lines[1::2], strict=True))


def side_by_side(draw: Draw, count: int, bracket: Callable[[list[Source]], StagePlan]) -> StagePlan:
    """Return one stage of so many brackets, whose finals are in the same round."""
    if count == 1:
        return bracket(seeded_lines([Seed(entry.seed) for entry in draw.entries]))
    drawn = tuple(entry for entry in draw.entries if not entry.is_late)
    pools = groups_of(replace(draw, entries=drawn, by_lot=False), count)
    for entry in (entry for entry in draw.entries if entry.is_late):
        (pools.get(entry.group) or min(pools.values(), key=len)).append(entry)
    plans = {name: bracket(seeded_lines([Seed(one.seed) for one in pool])) for name, pool in pools.items()}
    last = max(plan.matches[-1].round for plan in plans.values())
    matches = [
        replace(prefixed(match, f"{index}."), pool=name, round=match.round + last - plan.matches[-1].round)
        for index, (name, plan) in enumerate(plans.items(), 1)
        for match in plan.matches
    ]
    return replace(next(iter(plans.values())), matches=sorted(matches, key=lambda match: match.round))


class _Part(NamedTuple):
    """Those who play for a run of places: at first everyone, and then also each round's losers."""

    above: int  # how many places are better than these
    lines: Sequence[Source]
    drawn_with: str | None = None


def knockout_stage(lines: Sequence[Source], rules: Knockout) -> StagePlan:
    """Neighbouring lines meet, then neighbouring winners, down to the final."""
    size = sum(not isinstance(line, Nobody) for line in lines)
    matches: list[MatchPlan] = []
    parts, turn = [_Part(0, lines)], 0
    while (left := len(parts[0].lines)) > 1:
        turn, first_round = turn + 1, matches[-1].round + 1 if matches else 1
        legs, this_round, later = rules.final_legs if left == 2 else rules.legs, [], []
        for part in parts[::-1] if left == 2 else parts:  # the final comes last
            ties = [_legs(one, legs) for one in _ties(part, turn, first_round, size, rules)]
            winners: list[Source] = [Winner(tie[-1].key) for tie in ties]
            if rules.play_off and turn == 1:
                winners = [_past_a_bye(tie, winner) for tie, winner in zip(ties, winners, strict=True)]
                ties = [tie for tie in ties if Nobody() not in tie[0].sources]
            this_round += [leg for tie in ties for leg in tie]
            later.append(part._replace(lines=winners))
            above = part.above + left // 2
            if left > 2 and above < rules.places and (above + 1 < size or above == 2):
                drawing = part.drawn_with if left == 4 else f"{above + 1}-{min(part.above + left, size)}"
                later.append(_Part(above, [Loser(tie[-1].key) for tie in ties], drawing))
        matches += sorted(this_round, key=lambda match: match.round)
        parts = later
    stage_rules = StageRules(best_of=rules.best_of, away_goals=rules.away_goals)
    return StagePlan(_("Knockout"), SINGLE_ELIMINATION, stage_rules, matches)


def _ties(part: _Part, turn: int, number: int, size: int, rules: Knockout) -> list[MatchPlan]:
    assured, label = part.above + len(part.lines), (turn == 1 and rules.play_off) or _label(part, size)
    start = f"P{part.above + 1}-{turn}" if part.above else f"K{turn}"
    return [
        MatchPlan(
            THIRD_PLACE_KEY if part.above == 2 else f"{start}-{index}",
            number,
            label,
            pair,
            assured_place=assured,
            bracket=part.drawn_with,
            best_of=rules.best_of_for(assured, size),
        )
        for index, pair in enumerate(neighbours(part.lines), 1)
    ]


def _label(part: _Part, size: int) -> str:
    left, first = len(part.lines), part.above + 1
    if not part.above:
        return {2: _("Final"), 4: _("Semi-final"), 8: _("Quarter-final")}.get(left) or _("Round of %d") % left
    if left == 2:
        return _("Third place") if first == 3 else _("%s place") % ordinal(first)
    return places_label(first, min(part.above + left, size))


def places_label(first: int, last: int) -> str:
    return _("%(first)s to %(last)s") % {"first": ordinal(first), "last": ordinal(last)}


def _legs(match: MatchPlan, legs: int) -> list[MatchPlan]:
    """The better line is at home in the second leg."""
    if legs == 1:
        return [match]
    first = replace(
        match, key=f"{match.key}a", label=_("%s, first leg") % match.label, sources=match.sources[::-1], leg=1
    )
    sides = SameSide(first.key, 1), SameSide(first.key, 0)
    label = _("%s, second leg") % match.label
    return [
        first,
        replace(match, key=f"{match.key}b", round=match.round + 1, label=label, sources=sides, leg=2),
    ]


def _past_a_bye(tie: Sequence[MatchPlan], winner: Source) -> Source:
    present = [source for source in tie[0].sources if not isinstance(source, Nobody)]
    return winner if present[1:] else present[0]


def after_the_tables(
    lines: Sequence[Source], rules: Knockout, *, name: str = "", thirds: ThirdsRules | None = None
) -> StagePlan:
    """Return a second stage whose lines name places of the first, so that each group sends on its own."""
    places = max((line.place for line in lines if isinstance(line, Place)), default=1)
    intakes = [Intake(stage=0, first=1, last=places)]
    if thirds:
        intakes.append(Intake(stage=0, first=places + 1, last=places + 1, best=len(thirds.opponents)))
    facing_next = tuple(
        (line.group, line.place)
        for index, line in enumerate(lines)
        if isinstance(line, Place) and lines[index ^ 1] == Place(line.group, line.place + 1)
    )
    entry = EntryRules(intakes=tuple(intakes), has_berths=False, thirds=thirds, facing_next=facing_next)
    plan, size = knockout_stage(lines, rules), sum(not isinstance(line, Nobody) for line in lines)
    stage_rules = plan.rules.model_copy(update={"entry": entry, "band": ((1, size),)})
    return replace(plan, name=name or plan.name, rules=stage_rules)


def thirds_in(
    lines: Sequence[Source], criteria: Sequence[str], allocation: dict[str, str] | None = None
) -> ThirdsRules | None:
    """Return the rules for the best thirds among these lines, if there are any."""
    opponents = {
        line.slot: (other.group, other.place) if isinstance(other := lines[index ^ 1], Place) else None
        for index, line in enumerate(lines)
        if isinstance(line, BestThird)
    }
    slots = tuple(opponents[slot] for slot in sorted(opponents))
    return ThirdsRules(criteria=tuple(criteria), opponents=slots, allocation=allocation) if slots else None
