"""The columns of a sport's standings, and the notes that explain them."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.board.kinds import kind_of
from tournaments.board.shapes import BoardStage, Standing, TableScoring
from tournaments.board.sports import rules_of_stage, scoring_of, sport_of_stage
from tournaments.board.wording import (
    criterion_value,
    pair_text,
    points_in_words,
    points_text,
    signed,
    tiebreak_note,
)
from tournaments.engine.criteria import OF_TWO, POINTS, REAPPLY, is_head_to_head
from tournaments.engine.criterion_words import step_meaning, step_title
from tournaments.engine.scores import HALF, score_as_text
from tournaments.engine.scoring.terms import Terms

_Row = Mapping[str, Any]

_HEADINGS = {  # as players know them. Any other criterion goes by its title
    "buchholz": gettext_noop("BH"),
    "buchholz-cut-1": gettext_noop("BH-C1"),
    "median-buchholz": gettext_noop("BH-M1"),
    "sonneborn-berger": gettext_noop("SB"),
    "opponent-match-win": gettext_noop("OMW"),
    "game-win": gettext_noop("GW"),
    "opponent-game-win": gettext_noop("OGW"),
}


class Column(NamedTuple):
    heading: str
    title: str
    text: Callable[[_Row], object]
    shows: tuple[str, ...] = ()  # the criteria whose values can be read from it
    meaning: str = ""  # where the title doesn't say


class SportStandings:
    """How the tables of one stage are shown."""

    def __init__(self, scoring: TableScoring) -> None:
        self.ranking, self._points, self._rules = (
            scoring["ranking"],
            scoring["points"],
            rules_of_stage(scoring),
        )
        self._scored_in = Terms(scoring["best_of"], False, sport=self._rules).scoring.name
        self._best_of, self.words = scoring["best_of"], sport_of_stage(scoring).words
        if self._scored_in == "games":  # as a series in any sport is
            self.words = self.words.model_copy(update={"score": "game", "scores": "games"})
        self._goes_by_tiebreaks = kind_of(cast(BoardStage, scoring)).columns == "record"

    @classmethod
    def of(cls, stage: BoardStage) -> "SportStandings | None":
        scoring = scoring_of(stage)
        return cls(scoring) if scoring else None

    @cached_property
    def columns(self) -> list[Column]:
        """The points come first. In a Swiss the tiebreaks follow them, since they place most people."""
        as_text = cache(self.points_text)
        points = Column(_("Pts"), _("Points"), lambda row: as_text(row["points"]), (POINTS,))
        record = [*self._results(), *self._scores()]
        shown = {key for column in (points, *record) for key in column.shows}
        keys = [key for key in dict.fromkeys(self.ranking) if key not in shown and not is_head_to_head(key)]
        tiebreaks = list(map(self._criterion, keys))
        return [points, *tiebreaks, *record] if self._goes_by_tiebreaks else [points, *record, *tiebreaks]

    @cached_property
    def headings(self) -> list[tuple[str, str]]:
        """Each with its title."""
        return [(column.heading, column.title) for column in self.columns]

    @cached_property
    def _shown(self) -> set[str]:
        return {key for column in self.columns for key in column.shows}

    def cells(self, row: _Row) -> list[str]:
        return [str(column.text(row)) for column in self.columns]

    def note(self, row: _Row) -> str:
        """Return what set it apart, unless a column shows that."""
        return "" if row["decided_by"] in self._shown else tiebreak_note(cast(Standing, row), self.words)

    def points_text(self, points: float) -> str:
        is_in_halves = self._rules.is_chess and points > 0 and points % 1 == HALF
        return score_as_text(points) if is_in_halves else points_text(points)

    @property
    def key(self) -> list[tuple[str, str]]:
        """Each heading with its meaning, and then each tiebreak that has no column."""
        lines = []
        for column in self.columns:
            title = f"{column.title}." * (column.title != column.heading)
            lines.append((column.heading, f"{title} {column.meaning}".strip()))
        others = filter(is_head_to_head, dict.fromkeys(self.ranking))
        return lines + [(step_title(key, self.words), step_meaning(key, self.words)) for key in others]

    @property
    def ranking_note(self) -> str:
        """A step that follows every tiebreak is said once."""
        steps, again = self.ranking, ""
        for step in (OF_TWO, REAPPLY):
            between = steps[steps.index(step) :: 2] if step in steps else []
            if len(between) > 1 and set(between) == {step}:
                steps, again = [other for other in steps if other != step], step
        note = _("Ranked by: %s.") % " › ".join(step_title(step, self.words) for step in steps)
        if again == OF_TWO:
            return f"{note} {_('Whenever a tiebreak leaves two level, their own match decides.')}"
        return f"{note} {step_meaning(again, self.words)}" if again else note

    @property
    def points_note(self) -> str:
        rules, (draw, loss) = self._rules, map(self.points_text, self._points[1:])
        about = {"win": points_in_words(self._points[0]), "draw": draw, "loss": loss, **self._endings}
        usual = _("A win earns %(win)s and a loss %(loss)s.")
        notes = [_("A win earns %(win)s, a draw %(draw)s and a loss %(loss)s.") if rules.draws else usual]
        if rules.close_points and self._has_close_results:
            about["close_win"], about["close_loss"] = map(self.points_text, rules.close_points)
            notes.append(_("After %(close)s, the winner gets %(close_win)s and the loser %(close_loss)s."))
        if self._points[2]:
            gives_up = _("Whoever forfeits or retires gets none.")
            notes.append(gives_up if rules.sets and rules.retirements else _("Whoever forfeits gets none."))
        notes = [note % about for note in notes]
        if rules.try_bonus and self._scored_in == "goals":
            notes.append(_("Scoring %d tries or more earns a bonus point.") % rules.try_bonus)
        if rules.losing_bonus:
            notes.append(_("Losing by %d or fewer earns a bonus point.") % rules.losing_bonus)
        if rules.shoot_out_goal and self._scored_in == "goals":
            notes.append(_("Winning a %(shoot_out)s counts as one more %(score)s.") % about)
        return " ".join(notes)

    @property
    def _has_close_results(self) -> bool:
        can_be_close = self._scored_in == "goals" or (self._scored_in == "sets" and self._best_of > 1)
        return can_be_close and self._rules.close_points is not None

    @cached_property
    def _endings(self) -> dict[str, str]:
        """The words for how a close match ends."""
        words = self.words.units | {
            name: _(getattr(self.words, name).lower()) for name in ("extra_time", "shoot_out")
        }
        if self._scored_in == "sets":
            return words | {"close": _("a deciding %(score)s") % words}
        either = _("%(extra_time)s or a %(shoot_out)s") if self._rules.shoot_out else "%(extra_time)s"
        return words | {"close": either % words}

    def _results(self) -> Iterator[Column]:
        yield Column(_("P"), _("Played"), lambda row: row["played"], ("played",))
        close: list[Column] = []
        if self._has_close_results:
            most = self._best_of // 2 + 1
            in_sets = pair_text(most, most - 1), pair_text(most - 1, most)
            won, lost = in_sets if self._scored_in == "sets" else (_("OTW"), _("OTL"))
            close = [
                Column(won, _("Won after %(close)s") % self._endings, _figure("close_wins")),
                Column(lost, _("Lost after %(close)s") % self._endings, _figure("close_losses")),
            ]
        draws = [Column(_("D"), _("Drawn"), lambda row: row["drawn"])] * self._rules.draws
        if close and self._scored_in == "goals":
            wins = partial(_in_regulation, "won", "close_wins")
            yield Column(_("W"), _("Won in regulation time"), wins, ("regulation-wins",))
            yield from (close[0], *draws, close[1])
            yield Column(
                _("L"), _("Lost in regulation time"), partial(_in_regulation, "lost", "close_losses")
            )
        else:
            yield Column(_("W"), _("Won"), lambda row: row["won"], ("wins",))
            yield from (*draws, Column(_("L"), _("Lost"), lambda row: row["lost"]), *close)

    def _scores(self) -> Iterator[Column]:
        rules, units = self._rules, self.words.units
        if self._scored_in == "goals":
            yield Column(_("F–A"), _("%(Scores)s for and against") % units, _for_and_against, ("scored",))
        elif self._scored_in == "games" and rules.ends_at_time:
            yield Column(_("Games W–L–D"), _("Games won, lost and drawn"), _games_with_draws, ("scored",))
        elif self._scored_in != "chess":
            title = _("%(Scores)s won and lost") % units
            yield Column(_("%(Scores)s W–L") % units, title, _for_and_against, ("scored",))
        if self._scored_in == "goals" or "difference" in self.ranking:
            title = step_title("difference", self.words)
            yield Column("+/−", title, lambda row: signed(row["difference"]), ("difference",))
        if self._scored_in == "sets":
            title = _("%(Parts)s won and lost, in all their %(scores)s") % units
            yield Column(_("%(Parts)s W–L") % units, title, _figure("points_for", "points_against"))
        if rules.tries and self._scored_in == "goals":
            tries = _figure("tries_for", "tries_against")
            yield Column(_("Tries"), _("Tries for and against"), tries, ("tries",))
        if rules.try_bonus or rules.losing_bonus:
            yield Column(_("BP"), _("Bonus points, which the points include"), _figure("bonus"))

    def _criterion(self, key: str) -> Column:
        as_text = cache(partial(criterion_value, key))  # a long table has few values, each slow to format

        def text(row: _Row) -> str:
            return as_text(row["stats"][key]) if row["played"] else "–"

        title, meaning = step_title(key, self.words), step_meaning(key, self.words)
        if key.endswith("ratio"):
            meaning += " " + _("It is ∞ if none were lost.")
        return Column(_(_HEADINGS[key]) if key in _HEADINGS else title, title, text, (key,), meaning)


def _figure(*names: str) -> Callable[[_Row], str]:
    return lambda row: "–".join([str(row["figures"][name]) for name in names])


def _in_regulation(results: str, close: str, row: _Row) -> object:
    return row[results] - row["figures"][close]


def _for_and_against(row: _Row) -> str:
    return pair_text(row["for"], row["against"])


def _games_with_draws(row: _Row) -> str:
    return f"{_for_and_against(row)}–{row['figures']['drawn_games']}"
