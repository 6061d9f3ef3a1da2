"""The pack's printed numbers as forms. Its cards come by upload."""

from django.utils.translation import gettext as _

from games.challengers.effects import LEVELS
from games.challengers.pack import ChallengersPack
from tournaments.hosts.pack_sheet import Cell, Grid


def robot_grid(pack: ChallengersPack) -> Grid:
    rows = [
        (
            title % (index + 1) + _(", plus its effect") * bool(card.effects),
            [Cell(("robot", kind, index, "name")), Cell(("robot", kind, index, "power"))],
        )
        for kind, title in (
            ("starters", _("Starter %d")),
            ("replacements", _("R card %d")),
            ("solo", _("SOLO card %d")),
        )
        for index, card in enumerate(getattr(pack.robot, kind))
    ]
    return Grid(
        _("The Robot’s cards"), _("Effects come by upload."), ("robot",), [_("Name"), _("Power")], rows
    )


def plan_grids(pack: ChallengersPack) -> list[Grid]:
    levels = [(level, level) for level in LEVELS]
    draft = [
        (
            _("or") if index else _("Round %d") % (number + 1),
            [
                Cell(("draft", number, index, key), levels if key == "level" else ())
                for key in ("picks", "level", "fans")
            ],
        )
        for number, options in enumerate(pack.draft)
        for index in range(len(options))
    ]
    trophies = [
        (_("Round %d") % (number + 1), [Cell(("trophies", number, index)) for index in range(len(fans))])
        for number, fans in enumerate(pack.trophies)
    ]
    return [
        Grid(
            _("Draft options"), _("As on the plans."), ("draft",), [_("Picks"), _("Level"), _("Fans")], draft
        ),
        Grid(_("Trophies"), _("The fans on each round’s four."), ("trophies",), list("1234"), trophies),
    ]
