"""What a file's rows say about where they belong: their stage, their round, and the order of play."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf

from django.utils.translation import gettext as _

from tournaments.engine.event import LiveStage
from tournaments.engine.implied_orders import Meeting
from tournaments.engine.knockout import THIRD_PLACE_KEY
from tournaments.engine.names import name_key, tidy_group
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import MatchPlan, StagePlan
from tournaments.engine.scoring.terms import Terms
from tournaments.exchange.file_matches import FileBye, FileMatch
from tournaments.exchange.reading.faults import row_fault
from tournaments.exchange.reading.rounds import THIRD_PLACE, round_called


def in_their_stages(rows: Sequence[FileMatch], stages: Sequence[StagePlan | LiveStage]) -> list[FileMatch]:
    """A stage's name means that stage, and nothing else that its words suggest."""
    positions = {name_key(stage.name): position for position, stage in enumerate(stages)}
    named = {name: positions.get(name_key(name)) for name in {row.stage_name for row in rows}}

    def placed(row: FileMatch) -> FileMatch:
        if (position := named[row.stage_name]) is None:
            return row
        return replace(
            row,
            stage=position,
            in_knockout=stages[position].rules.table is None,
            last_of=None if row.last_of == round_called(row.stage_name) else row.last_of,
            group="" if row.group == tidy_group(row.stage_name) != row.stage_name else row.group,
        )

    return list(map(placed, rows))


def may_be_in(row: FileMatch, position: int, stage: StagePlan | LiveStage) -> bool:
    if (not row.is_seated) if stage.kind.takes_tables else row.names[2:]:
        return False
    if row.stage is not None:
        return row.stage == position
    return not (row.in_knockout and stage.rules.table)


def byes_that_score(byes: Sequence[FileBye], stages: Sequence[StagePlan | LiveStage]) -> list[FileBye]:
    """Return those of stages in which a bye scores. One that names no stage is the first's."""
    found = []
    for bye, row in zip(byes, in_their_stages([bye.listed for bye in byes], stages), strict=True):
        scoring = (at for at, one in enumerate(stages) if one.kind.byes_score and may_be_in(row, at, one))
        if (position := next(scoring, None)) is not None:
            found.append(replace(bye, listed=replace(row, stage=position)))
    return found


def is_the_round_named(plan: MatchPlan, row: FileMatch) -> bool:
    if row.last_of is None or row.is_seated or plan.group is not None or plan.bracket:
        return True
    return row.last_of == (THIRD_PLACE if plan.key.endswith(THIRD_PLACE_KEY) else plan.assured_place)


def without_play_offs(rows: list[FileMatch], notices: list[str]) -> list[FileMatch]:
    """For a format that has only a table. Rows that are all of a knockout are a cup in the wrong format."""
    play_offs = [row for row in rows if row.in_knockout]
    if len(play_offs) == len(rows):
        notice = _("This looks like a knockout match, but counts in a table. Is the format right?")
        notices.append(row_fault(rows[0].row, notice))
        return rows
    notice = _("this knockout match was left out, since the format has only a table.")
    notices += [row.fault(notice) for row in play_offs]
    return [row for row in rows if not row.in_knockout]


def in_playing_order(rows: Sequence[FileMatch]) -> list[FileMatch]:
    """By the best evidence that all the rows give, and otherwise as listed."""
    is_dated = all(row.when for row in rows)
    by_date = sorted(rows, key=lambda row: str(row.when)) if is_dated else list(rows)
    if all(row.last_of for row in rows):
        return sorted(by_date, key=lambda row: (-(row.last_of or 0), row.leg or 0))
    if is_dated or not all(row.round for row in rows):
        return by_date
    return sorted(rows, key=lambda row: (row.stage or 0, row.round or 0))


def by_round_reached(rows: Iterable[FileMatch]) -> list[FileMatch]:
    """For tables of several, of which only the last rounds have names."""
    return sorted(rows, key=lambda row: (bool(row.in_knockout), -(row.last_of or inf), row.round or inf))


def meets_once(stage: StagePlan | LiveStage, matches: Iterable[MatchPlan]) -> bool:
    """Whether it is a bracket in which two rows of one pair can only be the legs of a tie."""
    is_a_bracket = stage.rules.table is None and not stage.kind.takes_tables
    return is_a_bracket and not any(match.bracket == "final" for match in matches)


def meetings(
    rows: Sequence[FileMatch], ids: Mapping[str, EntrantId], *, as_ties: bool, away_goals: bool = False
) -> list[Meeting]:
    """The rows are in playing order. `as_ties` makes one meeting of each pair's two."""
    found: dict[object, Meeting] = {}
    earlier: dict[object, FileMatch] = {}
    for row in rows:
        home, away = (ids[key] for key in row.name_keys)
        first, first_leg = earlier.setdefault(tie := row.pair if as_ties else row.row, row), None
        if first is not row and first.scoreline:
            first_leg = first.scoreline.goals_that_count[:: 1 if first.name_keys == row.name_keys else -1]
        terms = Terms(first_leg=first_leg, away_goals=away_goals)
        side = terms.winning_side(row.scoreline) if row.scoreline else None
        found[tie] = Meeting(home, away, None if side is None else (home, away)[side])
    return list(found.values())
