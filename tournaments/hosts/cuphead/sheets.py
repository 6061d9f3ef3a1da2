"""The pack's printed numbers as forms. Attack cards and effects come by upload."""

from django.utils.translation import gettext as _

from games.cuphead.pack import MOST_PLAYERS, CupheadPack
from tournaments.hosts.pack_sheet import Cell, Grid, PackSheet


def pack_sheet(pack: CupheadPack, *, in_full: bool) -> PackSheet:
    """An event under way gets only what it can change: its sheets know their items by name."""
    data = pack.as_data()
    keys, columns = ("price", "name")[: 1 + in_full], [_("Price"), _("Name")][: 1 + in_full]
    bosses, wares, phases = [], [], []
    for index, boss in enumerate(pack.bosses):
        title, path = _("Boss %d") % (index + 1), ("bosses", index)
        bosses.append((title, [Cell((*path, "name")), Cell((*path, "coins"))]))
        for place, item in enumerate(boss.shop):
            data["bosses"][index]["shop"][place]["price"] = item.price
            wares.append(
                (title if in_full else item.name, [Cell((*path, "shop", place, key)) for key in keys])
            )
        for phase in range(len(boss.phases)):
            cells = [Cell((*path, "phases", phase, "health", players)) for players in range(MOST_PLAYERS)]
            phases.append((_("%(boss)s, phase %(phase)d") % {"boss": title, "phase": phase + 1}, cells))
    grids = [
        Grid(
            _("Bosses"),
            _("The coins are for a first Knockout."),
            ("bosses",),
            [_("Name"), _("Coins")],
            bosses,
        ),
        Grid(_("The shop"), _("Effects come by upload."), ("bosses",), columns, wares),
    ]
    health = Grid(_("Health"), _("By the number of players."), ("bosses",), list("1234"), phases)
    return PackSheet(data, grids + [health] * in_full)
