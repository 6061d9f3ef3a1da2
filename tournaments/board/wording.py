"""The board's codes in words, for pages and the terminal alike."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from common.phrases import ordinal
from tournaments.board.chains import deciding_stage, is_chain, title_in, within
from tournaments.board.kinds import kind_of
from tournaments.board.shapes import Board, BoardCut, BoardMatch, BoardSide, BoardSitOut, BoardStage, Standing
from tournaments.engine.criteria import STEPS
from tournaments.engine.criterion_words import step_title
from tournaments.engine.place_ledger import PLACE_TITLES, SHARE
from tournaments.engine.ranking import DECISION, LOTS
from tournaments.engine.scores import games_as_text, in_order_of_place
from tournaments.engine.sports import sport_named
from tournaments.hosts.catalogue import FORMATS, HOSTS

_TITLES = PLACE_TITLES | {
    key: title for host in HOSTS.values() for key, title in host.criteria_titles.items()
}


def group_title(name: str | None) -> str:
    """None stands for the table of thirds."""
    if name is None:
        return _("Best thirds")
    return _("Group %s") % name if name else _("Table")


def standings_title(stage: BoardStage, group: str) -> str:
    """Where people sit at tables, "table" means nothing else."""
    return title_in(stage, group) or (_("Standings") if kind_of(stage).columns == "places" else _("Table"))


def cut_title(cut: BoardCut) -> str:
    return group_title(None) if cut["place"] == 3 else _("Best of those placed %s") % ordinal(cut["place"])


def criterion_title(criterion: str, sport: str | None = None) -> str:
    if criterion in STEPS and criterion not in _TITLES:
        return step_title(criterion, sport_named(sport).words)
    return {DECISION: _("Decision"), LOTS: _("Lots")}.get(criterion) or _(_TITLES[criterion])


def tiebreak_note(row: Standing) -> str:
    if row["decided_by"] is None:
        return ""
    step = row["tiebreaks"][-1]
    if step["value"] is None:
        return f"{criterion_title(step['criterion'])}: {step['reason']}"
    if step["criterion"] == SHARE:  # most rows have this note, and a phone has no room for its full title
        return _("Score share %s%%") % points_text(100 * step["value"])
    sign = "+" if step["criterion"].endswith("difference") and step["value"] > 0 else ""
    value = f"{round(step['value'], 3):g}".replace("-", "−")
    return f"{criterion_title(step['criterion'])} {sign}{value}"


def points_text(points: float) -> str:
    """Return them to two decimals at most, since a shared place may give a third of a point."""
    return number_format(f"{round(points, 2) + 0:.2f}".rstrip("0").rstrip(".")).replace("-", "−")


def points_in_words(points: float) -> str:
    return (_("%s point") if points == 1 else _("%s points")) % points_text(points)


def score_text(side: BoardSide) -> str:
    """Return a score at a table of several, which may be negative, in the thousands or missing."""
    score = side["score"]
    return "" if score is None else number_format(score, force_grouping=True).replace("-", "−")


def format_title(name: str) -> str:
    """Or a game's."""
    return _(HOSTS[name].game.title if name in HOSTS else FORMATS[name].title)


def round_title(match: BoardMatch) -> str:
    """Its label, with its length if that is more than one game."""
    return within(match["label"], _("best of %d") % match["best_of"] if match["best_of"] > 1 else "")


def side_name(side: BoardSide) -> str:
    """Who stands there, or else whom it waits for."""
    return side["name"] or (_("Bye") if side["bye"] else side.get("awaits", side)["source"])


def sit_out_title(sit_out: BoardSitOut) -> str:
    """What stands where an opponent's name would."""
    if "points" in sit_out:
        return _("Sits out")
    titles = {"bye": _("Bye"), "half-bye": _("Half-point bye"), "absence": _("Absent"), "rest": _("Resting")}
    return titles[sit_out["kind"]]


def sit_out_note(sit_out: BoardSitOut) -> str:
    if "points" in sit_out:
        message = _("%(name)s sits out round %(round)d, and gets a table’s average: %(points)s.")
        return message % {**sit_out, "points": points_in_words(sit_out["points"])}
    notes = {
        "bye": _("%(name)s has a bye in round %(round)d, which counts as a win."),
        "half-bye": _("%(name)s has a half-point bye in round %(round)d, which counts as a draw."),
        "absence": _("%(name)s is marked absent for round %(round)d."),
        "rest": _("%(name)s is resting in round %(round)d."),
    }
    return notes[sit_out["kind"]] % sit_out


def order_of(match: BoardMatch) -> str:
    """Return who took each place in a finished match of several sides. `match_note` has any forfeits."""
    if "by_places" not in match:
        return in_order_of_place((side["details"]["place"], side_name(side)) for side in match["sides"])
    return in_order_of_place(
        (side["place"], side_name(side) + (f" ({score})" if (score := score_text(side)) else ""))
        for side in placed_sides(match)
    )


def placed_sides(match: BoardMatch) -> list[BoardSide]:
    """Return those who played a table of several to its end."""
    return [side for side in match["sides"] if side["place"] and not side["forfeit"]]


def table_note(match: BoardMatch) -> str:
    """Return what the seats of a table of several don't say for themselves."""
    notes = [_("played by %s") % side["played_by"] for side in match["sides"] if side["played_by"]]
    lines = {(side["score"], side["place"]) for side in placed_sides(match) if side["score"] is not None}
    if len(lines) > len({score for score, _place in lines}):
        notes.append(_("level scores split by the tiebreak"))
    if match["simulated"]:
        notes.append(_("simulated"))
    if match["status"] == "cancelled":
        notes.append(_("not played"))
    if match["status"] == "bye":
        notes.append(bye_title(match).lower())
    return ", ".join(notes)


def bye_title(match: BoardMatch) -> str:
    """At tables of several, a round without a game is no win."""
    return _("Sits out") if "by_places" in match and match["group"] is not None else _("Bye")


def match_note(match: BoardMatch) -> str:
    """What the scores alone don't say."""
    notes = [_("%s forfeited") % side["name"] for side in match["sides"] if side["forfeit"]]
    if "by_places" in match:
        return ", ".join(filter(None, [*notes, table_note(match)]))
    if len(notes) > 1:
        notes = [_("both forfeited")]
    notes += [_("played by %s") % side["played_by"] for side in match["sides"] if side["played_by"]]
    if match["games"]:
        notes.append(games_as_text(match["games"]))
    if match["status"] == "done" and match["winner"] and len(match["sides"]) == 2:
        notes += _how_it_was_split(match)
    if match["extra_time"]:
        notes.append(_("extra time"))
    if match["simulated"]:
        notes.append(_("simulated"))
    if match["status"] == "cancelled":
        notes.append(_("not played"))
    return ", ".join(notes)


def aggregate_note(match: BoardMatch) -> str:
    """Empty but for a second leg whose first has been played."""
    totals = [side["aggregate"] for side in match["sides"]]
    return "" if None in totals else _("%s on aggregate") % "–".join(map(str, totals))


def tie_note(match: BoardMatch) -> str:
    """How a two-legged tie was decided, in the few words that a bracket has room for."""
    if match["leg"] != 2 or match["status"] != "done":
        return ""
    return ", ".join([*_how_it_was_split(match), *([_("extra time")] if match["extra_time"] else [])])


def tie_mark(match: BoardMatch) -> str:
    """The same in a few letters. A shoot-out needs none, since its score is shown."""
    if not tie_note(match) or match["sides"][0]["penalties"] is not None:
        return ""
    return _("a.g.") if _how_it_was_split(match) else _("a.e.t.")


def _how_it_was_split(match: BoardMatch) -> list[str]:
    home, away = match["sides"]
    is_level = home["aggregate"] == away["aggregate"] if match["leg"] == 2 else home["score"] == away["score"]
    if not is_level or home["forfeit"] or away["forfeit"]:
        return []
    if home["penalties"] != away["penalties"]:
        return [_("%s on penalties") % f"{home['penalties']}–{away['penalties']}"]
    if match["leg"] == 2:
        return [_("won on away goals")]
    return [_("%s won on the tiebreak") % side_name(home if home["entrant"] == match["winner"] else away)]


def is_undecided(board: Board) -> bool:
    """Return whether it ended with a knockout begun and its final unplayed, and so has no champion."""
    if not board["finished_early"] or not board["stages"]:
        return False
    knockouts = [stage["matches"] for stage in board["stages"] if not stage["groups"]]
    has_begun = any(match["status"] == "done" for matches in knockouts for match in matches)
    has_begun |= bool(board["managers"])  # their game is won by the final alone
    deciding = board["stages"][deciding_stage(board)]
    finals = [] if deciding["groups"] else _finals(deciding)
    return has_begun and any(final["status"] == "cancelled" for final in finals)


def other_winners(board: Board) -> list[tuple[str, str]]:
    """Return each closing stage but the one for the title, with whoever won it, once the event is over."""
    ranks, found = {row["entrant"]: row for row in board["placings"]}, []
    for position, stage in enumerate(board["stages"] if ranks and is_chain(board) else ()):
        matches = stage["matches"]
        is_several = len(stage["groups"]) > 1 or any(match["pool"] for match in matches)
        is_cut_short = board["finished_early"] and any(match["status"] == "cancelled" for match in matches)
        if position == deciding_stage(board) or stage["onward"] or is_several or is_cut_short:
            continue
        members = {side["entrant"] for match in matches for side in match["sides"]}
        placed = [row for entrant, row in ranks.items() if entrant in members]
        if placed and (len(placed) == 1 or placed[0]["rank"] < placed[1]["rank"]):
            found.append((stage["name"], placed[0]["name"]))
    return found


def _finals(stage: BoardStage) -> list[BoardMatch]:
    """Those of the last round that are reached by winning, as a match for third place isn't."""
    for_the_title: dict[int | None, BoardMatch] = {}
    for match in sorted(stage["matches"], key=lambda match: match["round"]):
        if any(
            side["from_match"] is None
            or (side["from_match"] in for_the_title and (side["from_winner"] or match["leg"] == 2))
            for side in match["sides"]
        ):
            for_the_title[match["id"]] = match
    return [match for match in for_the_title.values() if match["round"] == stage["rounds"]]
