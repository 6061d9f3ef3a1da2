"""A board as text."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.utils.translation import gettext as _
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table

from tournaments.board.cache import board_of
from tournaments.board.chains import is_chain, stage_notes, title_in, within
from tournaments.board.kinds import kind_of
from tournaments.board.place_standings import figures_of, points_note, sitting_out_note
from tournaments.board.shapes import Board, BoardMatch, BoardSide, BoardStage, Standing
from tournaments.board.sport_standings import Column, SportStandings
from tournaments.board.table_seats import Seat, seats_of
from tournaments.board.timetable import where_played
from tournaments.board.wording import (
    aggregate_note,
    cut_title,
    match_note,
    match_score,
    side_name,
    side_title,
    standings_title,
    table_note,
    tiebreak_note,
)
from tournaments.engine.criteria import POINTS
from tournaments.hosts.catalogue import HOSTS
from tournaments.models import Event

_WIDTH = 200  # wide enough never to wrap; a table takes only what it needs


def event_as_text(event: Event, *, as_json: bool) -> str:
    built = board_of(event)
    if as_json:
        return built.body.decode()
    # Markup and emoji codes are off, so that names stay text.
    console = Console(width=_WIDTH, markup=False, emoji=False, highlight=False, color_system=None)
    with console.capture() as captured:
        for part in _parts(built.document()):
            console.print(part)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def _parts(board: Board) -> Iterator[RenderableType]:
    yield f"{board['name']} ({board['slug']}): {board['format']}, {board['status']}"
    if board["simulated"]:
        yield _("Has simulated results.")
    if not board["stages"]:
        yield from (f"{entrant['seed']:>4}  {entrant['name']}" for entrant in board["entrants"])
    named = is_chain(board)
    for position, stage in enumerate(board["stages"]):
        if named:
            yield from (f"\n== {stage['name']} ==", *stage_notes(board, stage))
        yield from _stage(stage, names_stages=named)
        adjustments = (row for row in board["adjustments"] if row["stage"] == position)
        yield from (f"{row['name']} {row['points']:+}: {row['reason']}" for row in adjustments)
    if board["placings"]:
        yield "\n" + _("Placings")
        yield from (f"{row['rank']:>4}  {row['name']}" for row in board["placings"])
    if game := board["game"]:
        yield from ("", *HOSTS[game["name"]].summary_lines(board))


def _stage(stage: BoardStage, *, names_stages: bool) -> Iterator[RenderableType]:
    if (kind := kind_of(stage)).columns == "total":
        yield from _groups_of_one_match(stage)
        return
    sport = SportStandings.of(stage)
    for title, rows in _tables(stage):
        yield "\n" + title
        yield _table(rows, sport, names_stages=names_stages)
    if sport:
        yield from (sport.points_note, sport.ranking_note)
        yield from (f"{column.heading}: {column.title}" for column in sport.columns if _needs_a_key(column))
    has_byes = any(match["status"] == "bye" for match in stage["matches"])
    yield from filter(None, [points_note(stage), sitting_out_note(stage) * has_byes])
    if not kind.lists_matches:
        return
    listed = [match for match in stage["matches"] if not all(side["bye"] for side in match["sides"])]
    # A loaded event's byes are numbered last, and so are matches that were added to a bracket.
    listed.sort(key=lambda match: (match["pool"] or "", match["round"]))
    for (pool, label), matches in groupby(listed, itemgetter("pool", "label")):
        yield "\n" + within(title_in(stage, pool), label)
        yield from map(_match, matches)


def _tables(stage: BoardStage) -> list[tuple[str, list[Standing]]]:
    tables = [(standings_title(stage, group["name"]), group["standings"]) for group in stage["groups"]]
    tables += [(cut_title(cut), cut["standings"]) for cut in stage["cuts"]]
    return [(title, rows) for title, rows in tables if rows]


def _groups_of_one_match(stage: BoardStage) -> Iterator[str]:
    sides = {side["entrant"]: side for match in stage["matches"] for side in match["sides"]}
    for title, rows in _tables(stage):
        yield "\n" + title
        for row in rows:
            side = sides[row["entrant"]]
            total = "/".join(str(part) for part in (side["score"], side["penalties"]) if part is not None)
            yield (
                f"{row['rank'] if row['played'] else '':>4}  {row['name']} {total}" + " *" * row["qualifying"]
            )


def _needs_a_key(column: Column) -> bool:
    return len(column.heading) > 1 and column.heading != column.title and POINTS not in column.shows


def _table(standings: list[Standing], sport: SportStandings | None, *, names_stages: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column("#", justify="right")
    table.add_column(_("Name"))
    for heading in [column.heading for column in sport.columns] if sport else _numbers(standings[0]):
        table.add_column(heading, justify="right")
    table.add_column()
    for row in standings:
        rank = f"{row['rank']}{'=' if row['shared'] else ''}"
        mark = f" → {row['goes_to']}" if names_stages and row["goes_to"] else " *" * row["qualifying"]
        cells = sport.cells(row) if sport else map(str, _numbers(row).values())
        table.add_row(rank, row["name"] + mark, *cells, sport.note(row) if sport else tiebreak_note(row))
    return table


def _numbers(row: Standing) -> dict[str, object]:
    """By heading."""
    if figures := figures_of(row):
        return {
            _("P"): row["played"],
            _("Points"): figures.points,
            _("Wins"): row["won"],
            _("Share"): figures.share,
            _("Opponents"): figures.strength,
        }
    return {
        _("P"): row["played"],
        _("W"): row["won"],
        _("D"): row["drawn"],
        _("L"): row["lost"],
        _("For"): row["for"],
        _("Against"): row["against"],
        _("Points"): row["points"],
    }


def _table_of_several(match: BoardMatch) -> str:
    """A line for the match, and one for each seat."""
    about = ", ".join(filter(None, [where_played(match), table_note(match)]))
    return "\n".join([f"{match['number']:>4}  {about}", *map(_seat, seats_of(match))])


def _seat(seat: Seat) -> str:
    place = seat.place + "=" * seat.is_shared
    notes = [_("forfeit") * seat.forfeit, _("starts") * (seat.starts and not place and not seat.forfeit)]
    note = ", ".join(filter(None, [seat.score, *notes]))
    return f"{'':6}{place:<5}{seat.name}" + (f" ({note})" if note else "") + " *" * seat.goes_on


def _match(match: BoardMatch) -> str:
    if "by_places" in match:
        return _table_of_several(match)
    home, away = match["sides"]
    where = where_played(match) if "sport" in match else ""
    note = ", ".join(filter(None, [where, aggregate_note(match), match_note(match)]))
    line = f"{match['number']:>4}  {_side(home, match)} {match_score(match) or 'v'} {_side(away, match)}"
    return f"{line} ({note})" if note else line


def _side(side: BoardSide, match: BoardMatch) -> str:
    title = side_title(side, match)
    return f"{side_name(side)} [{title}]" if title else side_name(side)
