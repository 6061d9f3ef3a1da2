"""The figures of standings that come from places at tables of several, and the notes that explain them."""

from statistics import fmean
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tournaments.board.kinds import kind_of
from tournaments.board.shapes import BoardStage, Standing
from tournaments.board.wording import points_in_words, points_text
from tournaments.engine.ledger import tidy
from tournaments.engine.place_ledger import SHARE, STRENGTH


class Figures(NamedTuple):
    points: str
    share: str
    strength: str


def goes_by_places(stage: BoardStage) -> bool:
    return kind_of(stage).columns == "places"


def figures_of(row: Standing) -> Figures | None:
    """Return None for a row of any other standings. Before a first game there is no share or strength."""
    if SHARE not in (stats := row.get("stats", {})):
        return None
    if not row["won"] + row["lost"]:
        return Figures(points_text(row["points"]), "–", "–")
    share, strength = number_format(f"{100 * stats[SHARE]:.1f}"), number_format(f"{stats[STRENGTH]:.2f}")
    return Figures(points_text(row["points"]), _("%s%%") % share, strength.replace("-", "−"))


def points_for_sitting_out(stage: BoardStage) -> float | None:
    """Return None where a bye counts as a win."""
    if "place_points" not in stage:
        return None
    at_a_full_table = max(stage["place_points"].values(), key=len)
    return tidy(fmean(at_a_full_table))


def sitting_out_note(stage: BoardStage) -> str:
    points = points_for_sitting_out(stage)
    if points is None:
        return ""
    return _("Whoever sits out gets a table’s average: %s.") % points_in_words(points)


def points_note(stage: BoardStage) -> str:
    """Say what each place earns at a full table, and at the short ones that the stage has had."""
    if "place_points" not in stage:
        return ""
    by_size = {len(row): ", ".join(map(points_text, row)) for row in stage["place_points"].values()}
    seats, matches = max(by_size), stage["matches"]
    sizes = {sum(not (side["bye"] or side["forfeit"]) for side in match["sides"]) for match in matches}
    short = sorted(sizes & by_size.keys() - {seats} or {seats - 1}, reverse=True)
    scaled = (_("%(points)s at a table of %(size)d") % {"points": by_size[n], "size": n} for n in short)
    is_low = any(match["by_places"]["lowest_wins"] for match in matches[:1])
    notes = [
        _("The lowest score wins.") if is_low else "",
        _("Points from first place to last: %s.") % by_size[seats],
        _("A short table’s are scaled to the same average: %s.") % "; ".join(scaled),
        _("Those who share places split their points."),
    ]
    return " ".join(filter(None, notes))
