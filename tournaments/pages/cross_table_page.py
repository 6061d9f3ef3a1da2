"""A cross-table's own page, which keeps its weight off the page that a whole hall follows."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.board.chains import is_chain, title_in, within
from tournaments.board.current import CurrentBoard
from tournaments.board.subjects import find_event
from tournaments.live.shared import VERSION_HEADER, shared
from tournaments.pages.access import visible_board
from tournaments.pages.cross_tables import CrossTables, has_cross_tables

_MOST_ROWS, _MOST_CELLS = 128, 2048  # to a page


@shared(find_event, "key|stage|group|page")
@require_safe
@cache_control(private=True, no_cache=True)
def cross_table_page(request: HttpRequest, slug: str) -> HttpResponse:
    """`stage` and `group` count from 1. Without them it shows the first that has one."""
    subject, current = visible_board(request, slug)
    board = current.board
    choices = [
        (at + 1, number, within(stage["name"] * is_chain(board), title_in(stage, group["name"])))
        for at, stage in enumerate(board["stages"])
        if has_cross_tables(stage)
        for number, group in enumerate(stage["groups"], start=1)
    ]
    asked = request.GET.get("stage"), request.GET.get("group")
    chosen = next((one for one in choices if all(asked[n] in (None, str(one[n])) for n in (0, 1))), None)
    if chosen is None and any(asked):
        raise Http404
    context = {"event": subject.row, "board": board, "choices": choices, "chosen": chosen}
    if chosen:
        position, group = chosen[0] - 1, chosen[1] - 1
        tables, rows = (
            current.once(_tables, position),
            board["stages"][position]["groups"][group]["standings"],
        )
        each = min(_MOST_ROWS, max(1, _MOST_CELLS // max(1, tables.width(group))))
        page = Paginator(rows, each).get_page(request.GET.get("page"))
        context |= {
            "page": page,
            "table": tables.table(group, slice((page.number - 1) * each, page.number * each)),
        }
    response = render(request, "pages/cross_table.html", context)
    response[VERSION_HEADER] = board["version"]
    return response


def _tables(current: CurrentBoard, position: int) -> CrossTables:
    return CrossTables(current.board, position)
