"""Works out from a file's rows who is in the event, in which group, and which rows are its fixtures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.fixtures import first_free_rounds
from tournaments.engine.formats.base import Format, check_field_size
from tournaments.engine.implied_orders import implied_seeding
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Draw, Entry, Fixture, StagePlan
from tournaments.engine.stages.kind import Kind, Room
from tournaments.exchange.file_matches import FIELD, FileBye, FileMatch, FileSide, ResultsFile
from tournaments.exchange.people_list import read_team
from tournaments.exchange.placing import (
    byes_that_score,
    in_playing_order,
    in_their_stages,
    may_be_in,
    meetings,
    meets_once,
    without_play_offs,
)
from tournaments.exchange.reading.faults import refuse_rows
from tournaments.exchange.reading.statuses import Called
from tournaments.exchange.table_options import with_options_shown
from tournaments.hosts.catalogue import find_format, game_in
from tournaments.services.events.setup import Setup

_FEWEST_ROUNDS = 3  # of a whole event. A file of fewer is one that has only begun


@dataclass(frozen=True, slots=True)
class Layout:
    setup: Setup
    # Of the tables that are drawn at the start, each with its row, unless the file lacks it.
    fixtures: dict[Fixture, FileMatch | None]
    later: list[FileMatch]  # which are matched with whoever the event pairs
    byes: Sequence[FileBye]
    notices: Sequence[str]
    ends_with_cancelled_matches: bool
    leavers: frozenset[str]  # the name keys of those who have left the event

    @property
    def rows(self) -> list[FileMatch]:
        return sorted([*filter(None, self.fixtures.values()), *self.later], key=lambda row: row.row)


def lay_out(
    file: ResultsFile, listed: Sequence[NewEntrant], format_name: str, options: Mapping[str, Any]
) -> Layout:
    if game_in(format_name, options):
        raise BadInput({"format": _("A tabletop game is set up in the admin or the API, not from results.")})
    event_format, notices = find_format(format_name), list[str]()
    event_format.read_options(options)
    options = with_options_shown(event_format, options, file, notices)
    listed = listed or _by_their_seeds(file)
    stages = _outline(event_format, options, file, listed)
    rows, byes = in_their_stages(file.matches, stages), byes_that_score(file.byes, stages)
    notices += file.skipped_notices(byes)
    is_one_table = bool(stages[0].rules.table) and not stages[1:]
    if all(stage.rules.table for stage in stages):
        rows = without_play_offs(rows, notices)
    entrants = _field(file, rows, byes, listed, stages[0])

    if stages[0].rules.sport and stages[0].kind.pairer and not stages[0].kind.takes_tables:
        options = _with_its_rounds(event_format, options, file, stages, notices)
    split = _Split(event_format, dict(options), entrants, notices)
    for position, stage in enumerate(stages):
        if stage.rules.table and not (stage.rules.entry or stage.kind.takes_tables):
            rows = split.take(rows, position, stages)
    in_twos = (stage for stage in stages if stage.kind.byes_score and not stage.kind.takes_tables)
    if any(len(stage.groups[""]) % 2 for stage in in_twos) and not byes:
        notices.append(
            _("The field is odd, but the file has no byes. For one to count, add a row against BYE.")
        )
    notices += _still_to_play(rows)
    ends = is_one_table and _only_cancelled_are_left(list(filter(None, split.fixtures.values())))
    setup = Setup(format_name, list(split.entrants.values()), split.options)
    leavers = frozenset(name_key(name) for row in (*file.matches, *file.skipped) for name in row.leavers)
    return Layout(setup, split.fixtures, rows, byes, notices, ends, leavers.intersection(split.entrants))


def _with_its_rounds(
    event_format: Format[Any],
    options: Mapping[str, Any],
    file: ResultsFile,
    stages: Sequence[StagePlan],
    notices: list[str],
) -> Mapping[str, Any]:
    """A sport's organisers choose how many rounds to pair, so a file of whole rounds ends its event."""
    if stated := file.options.get("rounds"):
        return event_format.with_implied(options, {"rounds": stated})
    rows = [row for row in file.matches if not row.in_knockout and row.called is not Called.OFF]
    if stages[1:] or options.get("rounds") or not all(row.scoreline for row in rows):
        return options
    last = max(first_free_rounds([(row.name_keys, row.round) for row in rows]), default=0)
    if not _FEWEST_ROUNDS <= last < stages[0].rules.paired_rounds or any(b.round > last for b in file.byes):
        return options
    ended = event_format.with_implied(options, {"rounds": last})
    if ended != options:
        message = _("The event ends with the file's %d rounds. If more are to come, give the option rounds.")
        notices.append(message % last)
    return ended


def kinds_in(format_name: str, options: Mapping[str, Any]) -> list[Kind]:
    """Return those that the format names, before there is a field to plan its stages for."""
    event_format = find_format(format_name)
    if event_format.kind or "stages" not in event_format.options.model_fields:
        return [event_format.kind] if event_format.kind else []
    event_format.read_options(options)
    return [kind for stage in options["stages"] if (kind := find_format(stage["format"]).kind)]


def _planned(
    event_format: Format[Any], options: Mapping[str, Any], groups: Sequence[str], *fixtures: Fixture
) -> list[StagePlan]:
    entries = tuple(Entry(EntrantId(seed), seed, group) for seed, group in enumerate(groups, 1))
    return event_format.plan(Draw(entries, "outline", fixtures), options)


def _outline(
    event_format: Format[Any], options: Mapping[str, Any], file: ResultsFile, listed: Sequence[NewEntrant]
) -> list[StagePlan]:
    """Return the stages for a field like the file's, before it is known what each row is."""
    groups = {name_key(entrant.name): entrant.group for entrant in listed}
    for row in file.matches:
        for key in row.name_keys:
            if key in groups or not listed:
                groups[key] = groups.get(key) or ("" if row.in_knockout else row.group)
    if not listed:
        groups |= {key: "" for side in file.waiting if (key := name_key(side.name)) not in groups}
    check_field_size(size := len(groups))
    fixture = Fixture("F-1", size - 1, size)  # for the file's, so that a table draws none of its own
    try:
        return _planned(event_format, options, list(groups.values()), fixture)
    except BadInput:
        with suppress(BadInput):  # a fault in the groups is better told later, by its row
            return _planned(event_format, options, [""] * size, fixture)
        raise


def _field(
    file: ResultsFile,
    rows: Sequence[FileMatch],
    byes: Sequence[FileBye],
    listed: Sequence[NewEntrant],
    first: StagePlan,
) -> dict[str, NewEntrant]:
    """Return the entrants by name key, in seed order."""
    entrants = _entrants(rows, listed)
    unlisted = [bye for bye in byes if name_key(bye.name) not in entrants]
    if listed:
        message = _("%s is not in the entrants file.")
        refuse_rows(FIELD, [bye.listed.placed(message % bye.name) for bye in unlisted])
    entrants |= {name_key(bye.name): NewEntrant(bye.name) for bye in unlisted}
    if not (listed or first.rules.table):
        for side in file.waiting:
            entrants.setdefault(name_key(side.name), _as_entrant(side))
        if not first.kind.takes_tables:  # whose heats are seated to fit, whatever the seeds
            entrants = _seeded_to_fit(entrants, [r for r in rows if not (r.stage or r.names[2:])], first)
    check_field_size(len(entrants))
    return entrants


class _Split:
    """Takes the fixtures of the tables that are drawn at the start out of the rows."""

    def __init__(
        self,
        event_format: Format[Any],
        options: dict[str, Any],
        entrants: dict[str, NewEntrant],
        notices: list[str],
    ) -> None:
        self._format, self.options, self.entrants, self._notices = event_format, options, entrants, notices
        self._seeds = {key: seed for seed, key in enumerate(entrants, 1)}
        self.fixtures: dict[Fixture, FileMatch | None] = {}

    def take(self, rows: list[FileMatch], position: int, stages: Sequence[StagePlan]) -> list[FileMatch]:
        """Return the rows that are left."""
        stage, stands_alone = stages[position], not stages[1:]
        seeds = {seed for members in stage.groups.values() for seed in members}
        members = {key for key, seed in self._seeds.items() if seed in seeds or not stage.rules.band}
        own = [r for r in rows if stands_alone or (may_be_in(r, position, stage) and members >= r.pair)]
        self.entrants = _with_groups(self.entrants, own)
        if "" not in stage.groups and not any(self.entrants[key].group for key in members):
            raise BadInput(
                {FIELD: _("This format needs a group column, in the results or the entrants file.")}
            )
        must_be_whole, full = stage.kind.needs_every_fixture and not stands_alone, None
        completes_itself = len(stage.matches) > 1
        if must_be_whole:
            self._check_all_have_groups(rows, members)
            options = self.options
            self._imply_options(stage.kind, [row for row in own if row.in_knockout is False], is_over=False)
            if full := stage if completes_itself and options == self.options else self._in_full(position):
                own = self._within(stage.kind.room(full), own)
        taken = {row.row for row in own}
        left = [row for row in rows if row.row not in taken]
        if must_be_whole:
            self._notices += _still_to_play(own)
        elif not (stage.kind.needs_every_fixture and _only_cancelled_are_left(own)):
            own = _without_cancelled(own, self._notices)
        if left and not must_be_whole:
            self._imply_options(stage.kind, own, is_over=True)
        apart = _("they are in different groups. For a knockout, choose a format that has one.")
        refuse_rows(FIELD, [row.fault(apart) for row in own if not _mates(row, self.entrants)])
        given = [self._add(*self._seeds_of(row), row) for row in own]
        if full and given and not completes_itself:
            for fixture in stage.kind.missing_fixtures(full, given):
                self._add(fixture.home, fixture.away)
        return left

    def _seeds_of(self, row: FileMatch) -> tuple[int, int]:
        home, away = row.name_keys
        return self._seeds[home], self._seeds[away]

    def _imply_options(self, kind: Kind, rows: Sequence[FileMatch], *, is_over: bool) -> None:
        fixtures = [Fixture("", *self._seeds_of(row), row.round) for row in rows]
        self.options = self._format.with_implied(
            self.options, kind.options_implied(fixtures, is_over=is_over)
        )

    def _add(self, home: int, away: int, row: FileMatch | None = None) -> Fixture:
        # Pairing a Swiss round again reads the number after a key's dash.
        fixture = Fixture(f"F-{len(self.fixtures) + 1}", home, away, row.round if row else None)
        self.fixtures[fixture] = row
        return fixture

    def _check_all_have_groups(self, rows: Sequence[FileMatch], members: set[str]) -> None:
        ungrouped = {key for key in members if not self.entrants[key].group}
        if ungrouped and ungrouped != members:
            lost = [(row, key) for row in rows for key in row.name_keys if key in ungrouped]
            message = _("%s is in no group.")
            refuse_rows(FIELD, [row.fault(message % self.entrants[key].name) for row, key in lost])

    def _in_full(self, position: int) -> StagePlan | None:
        """Return the stage as Cupboard would draw it, which shows how many matches it needs."""
        groups = [one.group for one in self.entrants.values()]
        with suppress(BadInput):  # fixtures from a file may make what Cupboard couldn't draw
            return _planned(self._format, self.options, groups)[position]
        return None

    def _within(self, room: Room, rows: Sequence[FileMatch]) -> list[FileMatch]:
        """Leave out the rows that don't say where they belong, and that the stage has no room for."""
        kept, faults, times, most = [], [], Counter[object](), room.matches_each
        for row in rows if most is None else in_playing_order(rows):
            pair = row.pair
            has_room = times[pair] < room.meetings and (
                most is None or all(times[key] < most for key in pair)
            )
            if row.in_knockout is None and not (has_room and _mates(row, self.entrants)):
                continue
            if most is None and not has_room:
                message = _(
                    "they have already met in the group. If that is right, give the format more legs."
                )
                faults.append(row.fault(message))
            times[pair] += 1
            if most is not None:
                times.update(pair)
            kept.append(row)
        refuse_rows(FIELD, faults)
        return sorted(kept, key=lambda row: row.row)


def _only_cancelled_are_left(rows: Sequence[FileMatch]) -> bool:
    return {row.called for row in rows if not row.scoreline} == {Called.OFF}


def _without_cancelled(rows: Sequence[FileMatch], notices: list[str]) -> list[FileMatch]:
    """An event that goes on has no way to hold a cancelled match."""
    notices += [
        row.fault(_("it is cancelled, and was left out.")) for row in rows if row.called is Called.OFF
    ]
    return [row for row in rows if row.called is not Called.OFF]


def _still_to_play(rows: Sequence[FileMatch]) -> list[str]:
    notice = _("it is cancelled, but this format needs its result, so it is still to play.")
    return [row.fault(notice) for row in rows if row.called is Called.OFF]


def _by_their_seeds(file: ResultsFile) -> list[NewEntrant]:
    """Nobody, unless the rows give everyone a seed."""
    seeded: dict[str, FileSide] = {}
    for side in chain((side for row in file.matches for side in row.sides), file.waiting):
        if side.seed is None:
            return []
        seeded.setdefault(name_key(side.name), side)
    return [_as_entrant(one) for one in sorted(seeded.values(), key=attrgetter("seed"))]


def _entrants(rows: Sequence[FileMatch], listed: Sequence[NewEntrant]) -> dict[str, NewEntrant]:
    """By name key, in seed order: that of the entrants file, or else of first appearance."""
    entrants = {name_key(entrant.name): entrant for entrant in listed}
    faults = []
    for row in rows:
        for at, (key, name) in enumerate(zip(row.name_keys, row.names, strict=True)):
            if listed and key not in entrants:
                faults.append(row.fault(_("%s is not in the entrants file.") % name))
            elif key not in entrants:
                entrants[key] = _as_entrant(row.sides[at])
    refuse_rows(FIELD, faults)
    return entrants


def _as_entrant(side: FileSide) -> NewEntrant:
    members = () if side.members.isdecimal() else read_team(side.members)  # or it says how many
    return NewEntrant(side.name, members=members, club=side.club)


def _seeded_to_fit(
    entrants: Mapping[str, NewEntrant], rows: Sequence[FileMatch], stage: StagePlan
) -> dict[str, NewEntrant]:
    keys, as_ties = list(entrants), meets_once(stage, stage.matches)
    ids = {key: EntrantId(number) for number, key in enumerate(keys, 1)}
    met = meetings(in_playing_order(rows), ids, as_ties=as_ties, away_goals=stage.rules.away_goals)
    return {
        keys[number - 1]: entrants[keys[number - 1]] for number in implied_seeding(list(ids.values()), met)
    }


def _with_groups(entrants: Mapping[str, NewEntrant], rows: Sequence[FileMatch]) -> dict[str, NewEntrant]:
    grouped, faults = dict(entrants), []
    for row in (row for row in rows if row.group):
        for key in row.name_keys:
            entrant = grouped[key]
            if not entrant.group:
                grouped[key] = replace(entrant, group=row.group)
            elif entrant.group != row.group:
                message = _("%(name)s is in group %(group)s, not %(other)s.")
                faults.append(
                    row.fault(message % {"name": entrant.name, "group": entrant.group, "other": row.group})
                )
    if any(grouped[key].group for row in rows for key in row.name_keys):
        for row in rows:
            lost = [grouped[key].name for key in row.name_keys if not grouped[key].group]
            faults += [row.fault(_("%s is in no group.") % name) for name in lost]
    refuse_rows(FIELD, faults)
    return grouped


def _mates(row: FileMatch, entrants: Mapping[str, NewEntrant]) -> bool:
    home, away = row.name_keys
    return entrants[home].group == entrants[away].group
