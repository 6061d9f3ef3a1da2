"""Puts the World Cup's groups and games into steps, from the fields as a view shows them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.core.game import Step
from tournaments.hosts.story import Document, listed


def steps_of(label: str, fields: Sequence[Document]) -> list[Step]:
    """Return two: the cards face down, and turned over. Each field has its `place`."""
    names = [field["team"]["name"] for field in fields]
    hidden = [{"team": _unowned(field["team"]), "cards": [None] * len(field["cards"])} for field in fields]
    before = {"label": label, "fields": hidden, "told": None}
    after = {"label": label, "fields": list(fields), "told": result_of(fields)}
    opening = _(" against ").join(names) if len(names) == 2 else listed(names)
    return [
        Step(side=None, piece="▯", text=f"{label}: {opening}.", sides=[{"game": before}, {}]),
        Step(side=None, piece="★", text=f"{label}: {result_of(fields)}.", sides=[{"game": after}, {}]),
    ]


def result_of(fields: Sequence[Document]) -> str:
    first, second, *others = sorted(fields, key=lambda field: field["place"])
    if others:
        return ", ".join(
            f"{field['place']}.\N{NO-BREAK SPACE}{_starred(field['team'])}"
            for field in (first, second, *others)
        )
    about = {"winner": _starred(first["team"]), "loser": _starred(second["team"])}
    (goals, penalties), (conceded, against) = first["total"], second["total"]
    if goals != conceded:
        return _("%(winner)s beat %(loser)s") % about + f" {goals}–{conceded}"
    if penalties != against:
        return _("%(winner)s beat %(loser)s on penalties") % about + f", {penalties}–{against}"
    return _("%(winner)s beat %(loser)s by the higher label") % about


def from_the_view(field: Document, place: int) -> Document:
    cards = [laid["card"] for laid in field["cards"]]
    return {"team": field["team"], "cards": cards, "total": field["total"], "place": place}


def from_the_board(board: Document, match: Document) -> list[Document]:
    """Return the fields of a match at a table, if a worker drew cards for it."""
    if not any("drawn" in side.get("details", {}) for side in match["sides"]):
        return []
    teams = {team["id"]: team for team in board["entrants"]}
    return [
        {
            "team": {"name": side["name"], "rating": team["details"]["rating"], "manager": team["manager"]},
            "cards": side["details"].get("drawn") or [side["details"]["cards"]],
            "total": [side["score"], side["penalties"]],
            "place": side["details"]["place"],
        }
        for side in match["sides"]
        for team in [teams[side["entrant"]]]
    ]


def _starred(team: Document) -> str:
    return f"★{team['name']}" if team.get("yours") else str(team["name"])


def _unowned(team: Document) -> Document:
    """Its manager is shown with its cards."""
    return {**team, "manager": None}
