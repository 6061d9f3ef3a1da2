"""The pack as forms."""

from collections import Counter
from collections.abc import Collection

from django.utils.translation import gettext as _

from games.world_cup.history import CHARTED
from games.world_cup.layout import GROUPS, BoardName, Half, entry_labels
from games.world_cup.pack import CARDS, MOST_GOALS, WorldCupPack
from games.world_cup.scoring import Score
from tournaments.hosts.pack_sheet import Cell, Grid, PackSheet
from tournaments.hosts.world_cup.managers import FINISH_TITLES

_PENALTIES_OFFERED = 4


def whole_sheet(pack: WorldCupPack) -> PackSheet:
    counts = Counter(pack.deck())
    penalties = range(max(_PENALTIES_OFFERED, *(card.penalties for card in counts)) + 1)
    cards = [Score(goals, number) for goals in range(MOST_GOALS + 1) for number in penalties]
    data = pack.as_data() | {"cards": [card._asdict() | {"count": counts[card]} for card in cards]}
    rows = [
        (_("Goals: %d") % goals, [Cell(("cards", cards.index(Score(goals, n)), "count")) for n in penalties])
        for goals in range(MOST_GOALS + 1)
    ]
    columns = [_("Penalties: %d") % number for number in penalties]
    grids = [Grid(_("Cards"), _("How many there are of each, %d in all.") % CARDS, ("cards",), columns, rows)]
    for board in GROUPS:
        grids += [_bracket(pack, board), _points(pack, board)]
    return PackSheet(data, [*grids, _ratings(pack, CHARTED), _other_teams(pack)])


def event_sheet(
    pack: WorldCupPack, board: BoardName, teams: Collection[str], team_scoring: bool
) -> PackSheet:
    grids = [_ratings(pack, teams), _bracket(pack, board)]
    return PackSheet(pack.as_data(), grids + [_points(pack, board)] * team_scoring)


def _ratings(pack: WorldCupPack, names: Collection[str]) -> Grid:
    rows = [
        (team.name, [Cell(("teams", index, "goals")), Cell(("teams", index, "penalties"))])
        for index, team in enumerate(pack.teams)
        if team.name in names
    ]
    help_text = _("As printed on the teams’ counters.")
    return Grid(_("Ratings"), help_text, ("teams",), [_("Goals"), _("Penalties")], sorted(rows))


def _other_teams(pack: WorldCupPack) -> Grid:
    others = [index for index, team in enumerate(pack.teams) if team.name not in CHARTED]
    rows = [
        (_("Team %d") % number, [Cell(("teams", index, part)) for part in ("name", "goals", "penalties")])
        for number, index in enumerate(others, 1)
    ]
    help_text = _("Those that aren’t on the history chart.")
    return Grid(_("Other teams"), help_text, ("teams",), [_("Name"), _("Goals"), _("Penalties")], rows)


def _bracket(pack: WorldCupPack, board: BoardName) -> Grid:
    path = (board.replace("-", "_"), "bracket")
    choices = [(label, Half("", label).source) for label in entry_labels(board)]
    rows = [
        (_("Game %d") % (game + 1), [Cell((*path, game, side), choices) for side in (0, 1)])
        for game in range(len(pack.board(board).bracket))
    ]
    title = _("World Cup bracket") if board == "world-cup" else _("Olympic bracket")
    help_text = _("The winners of games 1 and 2 meet, then those of 3 and 4, and so on.")
    return Grid(title, help_text, path, [_("One side"), _("The other")], rows)


def _points(pack: WorldCupPack, board: BoardName) -> Grid:
    path = (board.replace("-", "_"), "points")
    rows = [(_(FINISH_TITLES[finish]), [Cell((*path, finish.value))]) for finish in pack.board(board).points]
    title = _("World Cup Team Scoring") if board == "world-cup" else _("Olympic Team Scoring")
    return Grid(title, _("What each finish earns."), path, [_("Points")], rows)
