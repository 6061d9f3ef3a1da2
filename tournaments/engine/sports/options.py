"""The options that choose a sport and adjust its rules. Every format but a tabletop game's takes them."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal, NoReturn

from pydantic import AfterValidator, Field, PlainValidator

from common.errors import BadInput
from common.options import Options, described
from common.text import gettext as _
from common.text import gettext_noop
from tournaments.engine.limits import MAX_POINTS, MAX_SCORE
from tournaments.engine.rules import Points, SetRules, SportRules
from tournaments.engine.sports import SPORTS, Sport, sport_named

_MOST_IN_A_SET = MAX_SCORE // 2
_OF_SETS = ("set_points", "set_margin", "set_cap", "last_set_points", "last_set_cap")


def _is_a_sport(name: str | None) -> str | None:
    if name is not None and name not in SPORTS:
        raise ValueError(_("Choose one of: %s.") % ", ".join(SPORTS))
    return name


def _read_close_points(value: object) -> tuple[float, ...] | None:
    if value is None:
        return None
    if not (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(type(number) in (int, float) and abs(number) <= MAX_POINTS for number in value)
        and value[0] > value[1]
    ):
        raise ValueError(_("Give the winner’s points and then the loser’s, such as [2, 1]."))
    return tuple(value)


def _number(title: str, description: str, least: int, most: int) -> Any:
    return described(title, description, ge=least, le=most)


class SportOptions(Options):
    """Whatever is left out follows the sport."""

    sport: Annotated[
        str | None,
        described(
            gettext_noop("Sport"),
            gettext_noop("It decides what a result is, the points and the tiebreaks."),
            {name: sport.title for name, sport in SPORTS.items()},
        ),
        AfterValidator(_is_a_sport),
    ] = None
    set_points: Annotated[
        int | None,
        _number(
            gettext_noop("A set goes to"),
            gettext_noop("Its points, or in tennis its games."),
            1,
            _MOST_IN_A_SET,
        ),
    ] = None
    set_margin: Annotated[
        int | None, _number(gettext_noop("Lead to win a set"), gettext_noop("2 for two clear, or 1."), 1, 9)
    ] = None
    set_cap: Annotated[
        int | None,
        _number(
            gettext_noop("A set ends at"), gettext_noop("Whatever the lead. 0 for no cap."), 0, MAX_SCORE
        ),
    ] = None
    last_set_points: Annotated[
        int | None,
        _number(
            gettext_noop("A deciding set goes to"),
            gettext_noop("Use 10 for a match tie-break."),
            1,
            _MOST_IN_A_SET,
        ),
    ] = None
    last_set_cap: Annotated[
        int | None,
        _number(gettext_noop("A deciding set ends at"), gettext_noop("0 for no cap."), 0, MAX_SCORE),
    ] = None
    close_points: Annotated[
        tuple[float, ...] | None,
        PlainValidator(_read_close_points),
        Field(
            title=gettext_noop("Points for a close match"),
            description=gettext_noop("For a win and a loss in overtime, a shoot-out or a deciding set."),
        ),
    ] = None
    try_bonus: Annotated[
        int | None,
        _number(gettext_noop("Tries for a bonus point"), gettext_noop("0 for no such bonus."), 0, 99),
    ] = None
    losing_bonus: Annotated[
        int | None,
        _number(
            gettext_noop("Bonus point for losing by at most"), gettext_noop("0 for no such bonus."), 0, 99
        ),
    ] = None

    leavers_results: Annotated[
        Literal["struck", "kept"] | None,
        described(
            gettext_noop("Group results of whoever retires or withdraws"),
            gettext_noop("In a round robin. The sport’s own rule strikes them all."),
            {"struck": gettext_noop("Are struck"), "kept": gettext_noop("Still count")},
        ),
    ] = None

    def format_options(self, given: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
        """Return a format's options, with the sport's defaults for those that it knows."""
        sport = sport_named(self.sport)
        options = {name: value for name, value in sport.options.items() if name in known} | dict(given)
        match options.get("points"):
            case [int() | float() as win, int() | float() as draw, int() | float() as loss] if (
                not sport.rules.draws and draw < loss
            ):
                options["points"] = [win, loss, loss]  # nobody draws, so any number will do
        return options

    def rules(self, points: Points | None) -> SportRules | None:
        """Return the sport's with these changes. `points` are those of the stage's table, if it has one."""
        sport = sport_named(self.sport)
        for name in self.model_fields_set - {"sport", *options_of(sport)}:
            if getattr(self, name) is not None:
                _refuse(name, _("This sport has no such rule.") if self.sport else _("Choose the sport too."))
        if self.sport is None:
            return None
        changes: dict[str, Any] = {
            name: value
            for name in ("try_bonus", "losing_bonus")
            if (value := getattr(self, name)) is not None
        }
        if points and (close := self.close_points or (sport.has_close_points and _close(points))):
            changes["close_points"] = close
        if self.leavers_results:
            changes["strikes_leavers"] = self.leavers_results == "struck"
        if sport.rules.sets:
            changes["sets"], changes["last_set"] = self._sets(sport.rules.sets, sport.rules.last_set)
        return sport.rules.model_copy(update=changes)

    def _sets(self, usual: SetRules, usual_last: SetRules | None) -> tuple[SetRules, SetRules | None]:
        target, margin = self.set_points or usual.target, self.set_margin or usual.margin
        scaled_cap = usual.cap and max(target + 1, round(usual.cap * target / usual.target))
        if usual.cap == usual.target + 1:  # a tie-break, which is one more game however long the set
            scaled_cap = target + 1
        sets = _set(target, margin, scaled_cap if self.set_cap is None else self.set_cap, "set_cap")
        last_target = self.last_set_points or min(target, usual_last.target if usual_last else target)
        like_the_rest = sets.cap if last_target == target else None
        cap = like_the_rest if self.last_set_cap is None else self.last_set_cap
        last = _set(last_target, margin, cap, "last_set_cap")
        return sets, None if last == sets else last


def options_of(sport: Sport) -> list[str]:
    """Return those that adjust this sport."""
    rules = sport.rules
    can_be_close = rules.sets or (rules.scoring == "goals" and not rules.draws)
    return [
        *(_OF_SETS if rules.sets else ()),
        *(["close_points"] if can_be_close else ()),
        *(("try_bonus", "losing_bonus") if rules.tries else ()),
        *(["leavers_results"] if rules.strikes_leavers else ()),
    ]


def _close(points: Points) -> tuple[float, float]:
    """The loser gets a draw's points. The winner gives up as many, unless that would leave them level."""
    win = points.win - (points.draw - points.loss)
    return win if win > points.draw else points.win, points.draw


def _set(target: int, margin: int, cap: int | None, option: str) -> SetRules:
    if cap and cap < target:
        _refuse(option, _("A set that goes to %d can't end before that.") % target)
    return SetRules(target=target, margin=margin, cap=cap or None)


def _refuse(option: str, message: str) -> NoReturn:
    raise BadInput({f"options.{option}": message})
