from collections.abc import Collection

from django.utils.translation import gettext as _

from games.core.circuit import CircuitPack
from tournaments.hosts.pack_sheet import Cell, Grid


def schedule_grids(pack: CircuitPack, table_title: str, only: Collection[int] | None = None) -> list[Grid]:
    """`only` lists numbers of seats."""
    grids = []
    for seats in sorted((one for one in pack.schedules if only is None or int(one) in only), key=int):
        places = [(table, side) for table in range(int(seats) // 2) for side in (0, 1)]
        rows = [
            (_("Round %d") % (index + 1), [Cell(("schedules", seats, index, *place)) for place in places])
            for index in range(pack.rounds)
        ]
        columns = [_("against") if side else f"{table_title} {table + 1}" for table, side in places]
        title = _("Tiles for %s seats") % seats
        grids.append(Grid(title, _("Which numbers meet where."), ("schedules",), columns, rows))
    return grids
