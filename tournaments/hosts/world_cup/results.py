"""Results from a table: an order, card totals, or whole scores."""

from collections.abc import Sequence
from typing import Annotated, Any, Self, TypeAlias

from django.utils.translation import gettext as _
from pydantic import Field, StrictInt, model_validator

from common.chance import Chance
from common.errors import BadInput
from games.world_cup.pack import MOST_GOALS, MOST_PENALTIES
from games.world_cup.scoring import Score, best_first, total_of
from tournaments.engine.scores import Line, Scoreline, check_numbers
from tournaments.hosts.details import Shape, read_shape

_Count: TypeAlias = Annotated[StrictInt, Field(ge=0, le=99)]
_Cards: TypeAlias = tuple[_Count, _Count]  # goals and penalties


class Details(Shape):
    place: StrictInt | None = None
    cards: _Cards | None = None  # their total, without the team's rating
    drawn: Annotated[list[_Cards], Field(max_length=4)] | None = None  # each card, if a worker drew them

    @model_validator(mode="after")
    def _drawn_cards_add_up(self) -> Self:
        if self.drawn and total_of(Score(*card) for card in self.drawn) != self.cards:
            raise ValueError(_("The drawn cards don't add up to the total. Leave them out."))
        return self


class Lineup(Shape):
    cards: list[_Cards | None]  # for each side, or None to have them drawn


def completed(
    given: Scoreline, ratings: Sequence[Score], precedence: Sequence[int], cards_per_field: int
) -> Scoreline:
    """`precedence` lists the sides in the order that splits level totals."""
    check_numbers(given, sides=len(ratings))
    if given.forfeited or given.extra_time or given.games:
        raise BadInput({"sides": _("Cards decide this game, with no forfeits, extra time or further games.")})
    details = [read_shape(Details, line.details, "sides.details") for line in given.lines]
    totals: list[tuple[int | None, int | None]] = []
    for line, detail, rating in zip(given.lines, details, ratings, strict=True):
        _check_cards(detail.cards, cards_per_field, "sides.details.cards")
        totals.append(
            total_of([rating, Score(*detail.cards)]) if detail.cards else (line.score, line.penalties)
        )
    places = _given_places(details)
    if not places or all(detail.cards for detail in details):
        by_total = _places_by_total(totals, precedence)
        if places and places != by_total:
            message = _("These cards and the ratings give another order. Send the places or the cards alone.")
            raise BadInput({"sides.details": message})
        places = by_total
        totals = totals if len(totals) == 2 else [(goals, penalties or 0) for goals, penalties in totals]
    if len(totals) == 2 and any(goals is None for goals, _penalties in totals):
        totals = [(int(place == 1), None) for place in places]
    lines = (
        Line(
            *total, place=place, details=detail.model_dump(mode="json", exclude={"place"}, exclude_none=True)
        )
        for total, place, detail in zip(totals, places, details, strict=True)
    )
    return Scoreline(tuple(lines))


def _given_places(details: Sequence[Details]) -> list[int]:
    places = [detail.place for detail in details if detail.place is not None]
    if places and sorted(places) != list(range(1, len(details) + 1)):
        raise BadInput({"sides.details.place": _("Give each of the places 1 to %d once.") % len(details)})
    return places


def _places_by_total(totals: Sequence[tuple[int | None, int | None]], precedence: Sequence[int]) -> list[int]:
    scores = [Score(goals, penalties or 0) for goals, penalties in totals if goals is not None]
    if len(scores) < len(totals):
        raise BadInput({"sides.score": _("Give every team's place, or every team's cards or score.")})
    level_game = len(scores) == 2 and scores[0].goals == scores[1].goals
    if level_game and any(penalties is None for _goals, penalties in totals):
        raise BadInput({"sides.penalties": _("A knockout match needs a winner. Add the penalties.")})
    order = best_first(precedence, scores.__getitem__)
    return [order.index(side) + 1 for side in range(len(scores))]


def _check_cards(cards: _Cards | None, count: int, field: str) -> None:
    most = Score(MOST_GOALS * count, MOST_PENALTIES * count)
    if cards and (cards[0] > most.goals or cards[1] > most.penalties):
        message = _("%(count)d cards can't add up to %(total)s. Leave out the team's rating.")
        raise BadInput({field: message % {"count": count, "total": Score(*cards)}})


def checked_lineup(given: object, sides: int, cards_per_field: int) -> Any:
    lineup = read_shape(Lineup, {"cards": [None] * sides} if given is None else given, "lineup")
    if len(lineup.cards) != sides:
        raise BadInput({"lineup.cards": _("This match has %d sides. Give one entry for each.") % sides})
    if all(lineup.cards):
        raise BadInput({"lineup.cards": _("Every field has its cards, so there are none to draw.")})
    for cards in lineup.cards:
        _check_cards(cards, cards_per_field, "lineup.cards")
    return lineup.model_dump(mode="json")


def with_cards_drawn(lineup: Any, deck: list[Score], cards_per_field: int, chance: Chance) -> Scoreline:
    """Cupboard can't see which cards lie elsewhere on the table, so it draws from a whole deck."""
    shuffled, lines = chance.shuffled(deck), []
    for cards in lineup["cards"]:
        drawn = [] if cards else [shuffled.pop() for _card in range(cards_per_field)]
        lines.append(Line(details={"cards": cards or total_of(drawn), "drawn": drawn or None}))
    return Scoreline(tuple(lines))
