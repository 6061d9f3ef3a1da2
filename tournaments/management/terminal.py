"""A board as text."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.utils.translation import gettext as _
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table

from tournaments.board.cache import board_of
from tournaments.board.chains import is_chain, pool_title, stage_notes, within
from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardMatch, BoardStage, Standing
from tournaments.board.wording import (
    aggregate_note,
    cut_title,
    group_title,
    match_note,
    side_name,
    tiebreak_note,
)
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
    for title, rows in _tables(stage):
        yield "\n" + title
        yield _table(rows, names_stages=names_stages)
    if not kind.lists_matches:
        return
    listed = [match for match in stage["matches"] if not all(side["bye"] for side in match["sides"])]
    # A loaded event's byes are numbered last, and so are matches that were added to a bracket.
    listed.sort(key=lambda match: (match["pool"] or "", match["round"]))
    for (pool, label), matches in groupby(listed, itemgetter("pool", "label")):
        yield "\n" + within(pool_title(pool), label)
        yield from map(_match, matches)


def _tables(stage: BoardStage) -> list[tuple[str, list[Standing]]]:
    tables = [(group_title(group["name"]), group["standings"]) for group in stage["groups"]]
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


def _table(standings: list[Standing], *, names_stages: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column("#", justify="right")
    table.add_column(_("Name"))
    for heading in (_("P"), _("W"), _("D"), _("L"), _("For"), _("Against"), _("Points")):
        table.add_column(heading, justify="right")
    table.add_column()
    for row in standings:
        numbers = (
            row["played"],
            row["won"],
            row["drawn"],
            row["lost"],
            row["for"],
            row["against"],
            row["points"],
        )
        rank = f"{row['rank']}{'=' if row['shared'] else ''}"
        mark = f" → {row['goes_to']}" if names_stages and row["goes_to"] else " *" * row["qualifying"]
        table.add_row(rank, row["name"] + mark, *map(str, numbers), tiebreak_note(row))
    return table


def _match(match: BoardMatch) -> str:
    home, away = match["sides"]
    score = "v" if home["score"] is None or away["score"] is None else f"{home['score']}–{away['score']}"
    note = ", ".join(filter(None, [aggregate_note(match), match_note(match)]))
    return f"{match['number']:>4}  {side_name(home)} {score} {side_name(away)}" + (
        f" ({note})" if note else ""
    )
