"""The board's codes in words, for pages and the terminal alike."""

from django.utils.translation import gettext as _

from tournaments.board.shapes import Board, BoardMatch, BoardSide, BoardSitOut, Standing
from tournaments.engine.criteria import STEP_TITLES
from tournaments.engine.ranking import DECISION, LOTS
from tournaments.engine.scores import games_as_text, in_order_of_place
from tournaments.hosts.catalogue import FORMATS, HOSTS

_TITLES = STEP_TITLES | {key: title for host in HOSTS.values() for key, title in host.criteria_titles.items()}


def group_title(name: str | None) -> str:
    """None stands for the table of thirds."""
    if name is None:
        return _("Best thirds")
    return _("Group %s") % name if name else _("Table")


def criterion_title(criterion: str) -> str:
    return {DECISION: _("Decision"), LOTS: _("Lots")}.get(criterion) or _(_TITLES[criterion])


def tiebreak_note(row: Standing) -> str:
    if row["decided_by"] is None:
        return ""
    step = row["tiebreaks"][-1]
    if step["value"] is None:
        return f"{criterion_title(step['criterion'])}: {step['reason']}"
    sign = "+" if step["criterion"].endswith("difference") and step["value"] > 0 else ""
    value = f"{round(step['value'], 3):g}".replace("-", "−")
    return f"{criterion_title(step['criterion'])} {sign}{value}"


def format_title(name: str) -> str:
    """Or a game's."""
    return _(HOSTS[name].game.title if name in HOSTS else FORMATS[name].title)


def side_name(side: BoardSide) -> str:
    return side["name"] or (_("Bye") if side["bye"] else side["source"])


def sit_out_title(sit_out: BoardSitOut) -> str:
    """What stands where an opponent's name would."""
    return {"bye": _("Bye"), "absence": _("Absent"), "rest": _("Resting")}[sit_out["kind"]]


def sit_out_note(sit_out: BoardSitOut) -> str:
    notes = {
        "bye": _("%(name)s has a bye in round %(round)d, which counts as a win."),
        "absence": _("%(name)s is marked absent for round %(round)d."),
        "rest": _("%(name)s is resting in round %(round)d."),
    }
    return notes[sit_out["kind"]] % sit_out


def order_of(match: BoardMatch) -> str:
    """For a finished match among more than two."""
    return in_order_of_place((side["details"]["place"], side_name(side)) for side in match["sides"])


def match_note(match: BoardMatch) -> str:
    """What the scores alone don't say."""
    notes = [_("%s forfeited") % side["name"] for side in match["sides"] if side["forfeit"]]
    if len(notes) > 1:
        notes = [_("both forfeited")]
    notes += [_("played by %s") % side["played_by"] for side in match["sides"] if side["played_by"]]
    if match["games"]:
        notes.append(games_as_text(match["games"]))
    if match["status"] == "done" and match["winner"] and len(match["sides"]) == 2:
        notes += _how_it_was_split(match["winner"], *match["sides"])
    if match["extra_time"]:
        notes.append(_("extra time"))
    if match["simulated"]:
        notes.append(_("simulated"))
    if match["status"] == "cancelled":
        notes.append(_("not played"))
    return ", ".join(notes)


def _how_it_was_split(winner: int, home: BoardSide, away: BoardSide) -> list[str]:
    if home["score"] != away["score"] or home["forfeit"] or away["forfeit"]:
        return []
    if home["penalties"] == away["penalties"]:
        return [_("%s won on the tiebreak") % side_name(home if home["entrant"] == winner else away)]
    return [_("%s on penalties") % f"{home['penalties']}–{away['penalties']}"]


def is_undecided(board: Board) -> bool:
    """Return whether it ended with its knockout begun and its final unplayed, and so has no champion."""
    knockouts = [stage["matches"] for stage in board["stages"] if not stage["groups"]]
    finals = [max(matches, key=lambda match: match["number"]) for matches in knockouts if matches]
    has_begun = any(match["status"] == "done" for matches in knockouts for match in matches)
    has_begun |= bool(board["managers"])  # their game is won by the final alone
    return board["finished_early"] and has_begun and finals[-1]["status"] == "cancelled"
