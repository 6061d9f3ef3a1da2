"""Works out from a file's rows who is in the event, in which group, and which rows are table matches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.cast import NewEntrant
from tournaments.engine.fixtures import with_rounds
from tournaments.engine.formats.base import check_field_size
from tournaments.engine.hindsight import Meeting, implied_seeding
from tournaments.engine.names import name_key
from tournaments.engine.paths import EntrantId
from tournaments.engine.plan import Fixture
from tournaments.engine.stages.tables import Tables
from tournaments.exchange.reading.faults import refuse_rows, row_fault
from tournaments.exchange.reading.statuses import Called
from tournaments.exchange.results_file import FIELD, FileBye, FileMatch, ResultsFile
from tournaments.hosts.catalogue import find_format, game_in
from tournaments.services.events.setup import Setup


@dataclass(frozen=True, slots=True)
class Layout:
    setup: Setup
    fixtures: dict[Fixture, FileMatch]
    knockout: list[FileMatch]
    byes: Sequence[FileBye] = ()
    notices: Sequence[str] = ()

    @property
    def rows(self) -> list[FileMatch]:
        return sorted([*self.fixtures.values(), *self.knockout], key=lambda row: row.row)

    @property
    def ends_with_cancelled_matches(self) -> bool:
        return self.setup.format == "round-robin" and _only_cancelled_are_left(self.rows)


def lay_out(
    file: ResultsFile, listed: Sequence[NewEntrant], format_name: str, options: Mapping[str, Any]
) -> Layout:
    if game_in(format_name, options):
        raise BadInput({"format": _("A tabletop game is set up in the admin or the API, not from results.")})
    event_format = find_format(format_name)
    chosen = event_format.read_options(options)
    has_tables = event_format.kind is None or isinstance(event_format.kind, Tables)
    has_knockout = not isinstance(event_format.kind, Tables)
    legs = getattr(chosen, "legs", 1)
    rows, listed = file.matches, listed or _by_their_seeds(file)
    notices: list[str] = []
    has_cut = getattr(chosen, "top_cut", 0)
    if has_tables and not (has_knockout or has_cut):
        rows = without_play_offs(rows, notices)
    entrants = _entrants(rows, listed)
    if not (listed or has_tables):
        for name, _seed in file.waiting:
            entrants.setdefault(name_key(name), NewEntrant(name))
    unlisted = [bye for bye in file.byes if name_key(bye.name) not in entrants]
    if listed:
        refuse_rows(
            FIELD, [row_fault(bye.row, _("%s is not in the entrants file.") % bye.name) for bye in unlisted]
        )
    entrants |= {name_key(bye.name): NewEntrant(bye.name) for bye in unlisted}
    check_field_size(len(entrants))
    if not has_tables:
        seeded = list(entrants.values()) if listed else _seeded_to_fit(entrants, rows)
        return Layout(Setup(format_name, seeded, options), {}, list(rows), notices=_still_to_play(rows))
    if has_knockout:
        entrants = _with_groups(entrants, [row for row in rows if not row.in_knockout])
        if "legs" not in options and (found := _legs_played(rows)) > legs:
            options, legs = {**options, "legs": found}, found
        in_tables, knockout = _split_stages(rows, entrants, legs)
        notices += _still_to_play(rows)
    else:
        entrants = _with_groups(entrants, rows)
        in_tables = [row for row in rows if not (has_cut and row.in_knockout)]
        knockout = [row for row in rows if has_cut and row.in_knockout]
        if format_name == "swiss" or not _only_cancelled_are_left(in_tables):
            in_tables = _without_cancelled(in_tables, notices)
        notices += _still_to_play(knockout)
    refuse_rows(
        FIELD,
        [
            row.fault(_("they are in different groups. For a knockout, choose a format that has one."))
            for row in in_tables
            if not _mates(row, entrants)
        ],
    )
    seeds = {key: seed for seed, key in enumerate(entrants, 1)}
    fixtures = {  # pairing a Swiss round again reads the number after a key's dash
        Fixture(f"F-{index}", seeds[row.name_keys[0]], seeds[row.name_keys[1]], row.round): row
        for index, row in enumerate(in_tables, 1)
    }
    if format_name == "swiss" and knockout and not options.get("rounds"):  # the cut has begun
        options = {
            **options,
            "rounds": max((one.round or 1 for one in with_rounds(list(fixtures))), default=1),
        }
    setup = Setup(format_name, list(entrants.values()), options)
    return Layout(setup, fixtures, knockout, file.byes, notices)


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


def in_playing_order(rows: Sequence[FileMatch]) -> list[FileMatch]:
    """By the best evidence that all the rows give, and otherwise as listed."""
    if all(row.last_of for row in rows):
        return sorted(rows, key=lambda row: -(row.last_of or 0))
    if all(row.when for row in rows):
        return sorted(rows, key=lambda row: str(row.when))
    return sorted(rows, key=lambda row: row.round or 0) if all(row.round for row in rows) else list(rows)


def meetings(rows: Sequence[FileMatch], ids: Mapping[str, EntrantId]) -> list[Meeting]:
    found = []
    for row in rows:
        home, away = (ids[key] for key in row.name_keys)
        side = row.scoreline.winning_side if row.scoreline else None
        found.append(Meeting(home, away, None if side is None else (home, away)[side]))
    return found


def _by_their_seeds(file: ResultsFile) -> list[NewEntrant]:
    """Nobody, unless the rows give everyone a seed."""
    sides = [side for row in file.matches for side in zip((row.home, row.away), row.seeds, strict=True)]
    seeded: dict[str, tuple[int, str]] = {}
    for name, seed in (*sides, *file.waiting):
        if seed is None:
            return []
        seeded.setdefault(name_key(name), (seed, name))
    return [NewEntrant(name) for _seed, name in sorted(seeded.values(), key=lambda one: one[0])]


def _entrants(rows: Sequence[FileMatch], listed: Sequence[NewEntrant]) -> dict[str, NewEntrant]:
    """By name key, in seed order: that of the entrants file, or else of first appearance."""
    entrants = {name_key(entrant.name): entrant for entrant in listed}
    faults = []
    for row in rows:
        for key, name in zip(row.name_keys, (row.home, row.away), strict=True):
            if listed and key not in entrants:
                faults.append(row.fault(_("%s is not in the entrants file.") % name))
            elif key not in entrants:
                entrants[key] = NewEntrant(name)
    refuse_rows(FIELD, faults)
    return entrants


def _seeded_to_fit(entrants: Mapping[str, NewEntrant], rows: Sequence[FileMatch]) -> list[NewEntrant]:
    ids = {key: EntrantId(number) for number, key in enumerate(entrants, 1)}
    in_order, rows = list(entrants.values()), in_playing_order(rows)
    return [in_order[number - 1] for number in implied_seeding(list(ids.values()), meetings(rows, ids))]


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
    if any(entrant.group for entrant in grouped.values()):
        for row in rows:
            lost = [grouped[key].name for key in row.name_keys if not grouped[key].group]
            faults += [row.fault(_("%s is in no group.") % name) for name in lost]
    refuse_rows(FIELD, faults)
    return grouped


def _mates(row: FileMatch, entrants: Mapping[str, NewEntrant]) -> bool:
    home, away = row.name_keys
    return entrants[home].group == entrants[away].group


def _legs_played(rows: Sequence[FileMatch]) -> int:
    """How often every pair in the file's groups meets, so that one repeated row stands out."""
    return min(
        Counter(frozenset(row.name_keys) for row in rows if row.in_knockout is False).values(), default=1
    )


def _split_stages(
    rows: Sequence[FileMatch], entrants: Mapping[str, NewEntrant], legs: int
) -> tuple[list[FileMatch], list[FileMatch]]:
    if not any(entrant.group for entrant in entrants.values()):
        raise BadInput({FIELD: _("This format needs a group column, in the results or the entrants file.")})
    in_tables, knockout, faults = [], [], []
    times_met: Counter[frozenset[str]] = Counter()
    for row in rows:
        pair = frozenset(row.name_keys)
        faults += [
            row.fault(_("%s is in no group.") % entrants[key].name)
            for key in row.name_keys
            if not entrants[key].group
        ]
        due = _mates(row, entrants) and times_met[pair] < legs
        if row.in_knockout or (row.in_knockout is None and not due):
            knockout.append(row)
            continue
        if times_met[pair] >= legs:
            faults.append(
                row.fault(
                    _("they have already met in the group. If that is right, give the format more legs.")
                )
            )
        times_met[pair] += 1
        in_tables.append(row)
    refuse_rows(FIELD, faults)
    return in_tables, knockout
