from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from common.phrases import phrase as _
from common.text import gettext_noop
from tournaments.engine.formats.base import Format
from tournaments.engine.knockout import Knockout, neighbours, side_by_side
from tournaments.engine.options import FinalsOptions, GroupsOption
from tournaments.engine.paths import Loser, Nobody, Replay, Source, Winner
from tournaments.engine.plan import Draw, MatchPlan, StagePlan
from tournaments.engine.rules import StageRules
from tournaments.engine.stages.brackets import DOUBLE_ELIMINATION


class DoubleEliminationOptions(FinalsOptions):
    reset: Annotated[
        bool,
        Field(
            title=gettext_noop("Reset"),
            description=gettext_noop("If the losers’ champion wins the final, a second final is played."),
        ),
    ] = True
    groups: GroupsOption = 1


def structure(draw: Draw, options: DoubleEliminationOptions) -> StagePlan:
    return side_by_side(draw, options.groups, lambda lines: _brackets(lines, options))


def _brackets(lines: list[Source], options: DoubleEliminationOptions) -> StagePlan:
    """Rounds are numbered across both brackets, so that each can be played at one sitting."""
    winners = list(_winners_bracket(lines))
    losers = list(_losers_bracket(winners))
    second_life = Winner(losers[-1][0].key) if losers else Loser(winners[-1][0].key)
    last_round = 2 * len(winners)
    finals = [_final("final", last_round, _("Final"), (Winner(winners[-1][0].key), second_life))]
    if options.reset:
        again = (Replay("final", 0), Replay("final", 1))
        finals.append(_final("reset", last_round + 1, _("Second final"), again))
    matches = sorted((match for stretch in (*winners, *losers) for match in stretch), key=lambda m: m.round)
    lengths = Knockout(
        best_of=options.best_of, finals_best_of=options.finals_best_of, finals_from=options.finals_from
    )
    size = sum(not isinstance(line, Nobody) for line in lines)
    matches = [
        replace(one, best_of=lengths.best_of_for(one.assured_place or 0, size)) for one in matches + finals
    ]
    return StagePlan(
        _("Double elimination"), DOUBLE_ELIMINATION, StageRules(best_of=options.best_of), matches
    )


def _final(key: str, number: int, label: str, sources: tuple[Source, Source]) -> MatchPlan:
    return MatchPlan(key, number, label, sources, assured_place=2, bracket="final")


def _winners_bracket(lines: list[Source]) -> Iterator[list[MatchPlan]]:
    number = 0
    while len(lines) > 1:
        number += 1
        names = {2: _("Winners’ final"), 4: _("Winners’ semi-final")}
        label = names.get(len(lines)) or _("Winners’ round %d") % number
        # A loser joins as many again from the losers' bracket, except in the first round.
        assured = len(lines) if number == 1 else len(lines) * 3 // 2
        matches = [
            MatchPlan(f"W{number}-{index}", number, label, pair, assured_place=assured, bracket="winners")
            for index, pair in enumerate(neighbours(lines), 1)
        ]
        yield matches
        lines = [Winner(match.key) for match in matches]


def _losers_bracket(winners: list[list[MatchPlan]]) -> Iterator[list[MatchPlan]]:
    """Survivors play each other, then each meets someone who has just dropped from the winners' bracket."""
    number, still_in = 0, 2 * len(winners[0])

    def play(pairs: Iterable[tuple[Source, Source]]) -> list[MatchPlan]:
        nonlocal number, still_in
        number += 1
        label = _("Losers’ final") if still_in == 3 else _("Losers’ round %d") % number
        matches = [
            MatchPlan(f"L{number}-{index}", number + 1, label, pair, assured_place=still_in, bracket="losers")
            for index, pair in enumerate(pairs, 1)
        ]
        still_in -= len(matches)
        return matches

    survivors: list[Source] = [Loser(match.key) for match in winners[0]]
    crossings = [0]
    for dropping in winners[1:]:
        yield (among_themselves := play(neighbours(survivors)))
        crossings = _with_next_crossing(crossings, len(dropping))
        drops = [Loser(dropping[line ^ crossings[-1]].key) for line in range(len(dropping))]
        yield (
            against_drops := play(zip(drops, (Winner(match.key) for match in among_themselves), strict=True))
        )
        survivors = [Winner(match.key) for match in against_drops]


def _with_next_crossing(earlier: list[int], lines: int) -> list[int]:
    """A round's losers drop to line `own ^ crossing`. The best one lands furthest from all earlier rounds'.

    Anyone that a loser has beaten dropped by an earlier crossing, so this puts off rematches the longest.
    """
    halved = [crossing // 2 for crossing in earlier]

    def distances(candidate: int) -> list[int]:
        return sorted((candidate ^ crossing).bit_length() for crossing in halved)

    return [*halved, max(reversed(range(lines)), key=distances)]


FORMAT = Format.of_one_stage(
    DOUBLE_ELIMINATION, gettext_noop("Double elimination"), DoubleEliminationOptions, structure
)
