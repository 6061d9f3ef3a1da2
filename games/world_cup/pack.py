"""The numbers printed on the cards, counters and boards, and what must hold for any box."""

from collections import Counter
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictInt, StrictStr, field_validator

from common.errors import BadInput
from common.text import gettext as _
from games.core.packs import Name, Pack, Part, check_names_differ
from games.world_cup.history import CHARTED, OTHER_NAMES
from games.world_cup.layout import GROUPS, THIRDS_THROUGH, BoardName, Bracket, entry_labels
from games.world_cup.scoring import Finish, Score

CARDS = 192
TEAMS = 84
BEST_RATING = Score(2, 2)
MOST_GOALS = 3
MOST_PENALTIES = 9

# From the rulebook's examples, which give only the goals of the last two.
_PRINTED_RATINGS = {
    "Brazil": (2, 2),
    "Germany": (2, 2),
    "Argentina": (2, 1),
    "Italy": (2, 1),
    "Romania": (1, 0),
    "USSR": (1,),
    "Cameroon": (1,),
}

Penalties = Annotated[StrictInt, Field(ge=0, le=MOST_PENALTIES)]


class CardCount(Part):
    goals: Annotated[StrictInt, Field(ge=0, le=MOST_GOALS)]
    penalties: Penalties
    count: Annotated[StrictInt, Field(ge=0, le=CARDS)]


class Team(Part):
    name: Name
    goals: Annotated[StrictInt, Field(ge=0, le=BEST_RATING.goals)]
    penalties: Penalties

    @property
    def rating(self) -> Score:
        return Score(self.goals, self.penalties)


class Board(Part):
    name: ClassVar[BoardName]
    bracket: tuple[tuple[StrictStr, StrictStr], ...]
    points: dict[Finish, Annotated[StrictInt, Field(ge=-99, le=99)]]

    @classmethod
    def finishes(cls) -> list[Finish]:
        return [finish for finish in Finish if finish != Finish.FINAL_SIXTEEN or THIRDS_THROUGH[cls.name]]

    @field_validator("bracket")
    @classmethod
    def _takes_each_entry_once(cls, bracket: Bracket) -> Bracket:
        lines, labels = [entry for pair in bracket for entry in pair], entry_labels(cls.name)
        if unknown := [entry for entry in lines if entry not in labels]:
            message = _("%(entry)r is not a way into the bracket. Use %(labels)s.")
            raise ValueError(message % {"entry": unknown[0][:20], "labels": ", ".join(labels)})
        if wrong := [_times(label, lines.count(label)) for label in labels if lines.count(label) != 1]:
            raise ValueError(_("Each entry is used once, but %s.") % ", ".join(wrong))
        upper_half = lines[: len(lines) // 2]
        for group in GROUPS[cls.name] if cls.name == "world-cup" else "":
            if (f"{group}1" in upper_half) == (f"{group}2" in upper_half):
                raise ValueError(
                    _("%(group)s1 and %(group)s2 must be in opposite halves.") % {"group": group}
                )
        return bracket

    @field_validator("points")
    @classmethod
    def _never_pay_more_for_less(cls, points: dict[Finish, int]) -> dict[Finish, int]:
        if points.keys() != set(cls.finishes()):
            raise ValueError(_("Give the points for exactly these: %s.") % ", ".join(cls.finishes()))
        for better, worse in pairwise(cls.finishes()):
            if points[worse] > points[better]:
                message = _("%(worse)s can't be worth more than %(better)s.")
                raise ValueError(message % {"worse": worse, "better": better})
        return {finish: points[finish] for finish in cls.finishes()}


def _times(label: str, count: int) -> str:
    message = _("%(label)s is used %(count)d times") if count else _("%(label)s is missing")
    return message % {"label": label, "count": count}


class WorldCupBoard(Board):
    name = "world-cup"


class OlympicBoard(Board):
    name = "olympics"


class WorldCupPack(Pack):
    game: Literal["world-cup-game"]
    cards: Annotated[list[CardCount], Field(max_length=CARDS)]
    teams: Annotated[list[Team], Field(max_length=1000)]
    world_cup: WorldCupBoard
    olympics: OlympicBoard

    def board(self, name: BoardName) -> Board:
        return self.world_cup if name == "world-cup" else self.olympics

    def deck(self) -> list[Score]:
        return _deck(self.cards)

    def rating(self, team: str) -> Score:
        for known in self.teams:
            if known.name == OTHER_NAMES.get(team, team):
                return known.rating
        raise BadInput({"teams": _("“%s” is not one of the game's teams.") % team})

    @field_validator("cards")
    @classmethod
    def _make_a_whole_deck(cls, cards: list[CardCount]) -> list[CardCount]:
        deck = _deck(cards)
        if len(deck) != CARDS:
            message = _("The counts add up to %(count)d, and the game has %(needed)d cards.")
            raise ValueError(message % {"count": len(deck), "needed": CARDS})
        have = Counter(card.penalties for card in deck)
        ways_to_four = (Counter(way) for way in ((0, 0, 4), (0, 1, 3), (0, 2, 2), (1, 1, 2)))
        if not any(way <= have for way in ways_to_four):
            raise ValueError(_("Some three cards must add up to 4 penalties, as they do in the rulebook."))
        return cards

    @field_validator("teams")
    @classmethod
    def _cover_the_chart(cls, teams: list[Team]) -> list[Team]:
        check_distinct([team.name for team in teams])
        if missing := sorted(CHARTED - {team.name for team in teams}):
            raise ValueError(_("These teams of the history chart are missing: %s.") % ", ".join(missing))
        if len(teams) != TEAMS:
            message = _("There are %(count)d teams, and the game has %(needed)d.")
            raise ValueError(message % {"count": len(teams), "needed": TEAMS})
        _check_ratings({team.name: team.rating for team in teams})
        return teams


def check_distinct(names: list[str]) -> list[str]:
    check_names_differ(OTHER_NAMES.get(name, name) for name in names)
    return names


def _deck(cards: list[CardCount]) -> list[Score]:
    return sorted(Score(card.goals, card.penalties) for card in cards for _copy in range(card.count))


def _check_ratings(ratings: dict[str, Score]) -> None:
    for name, rating in ratings.items():
        printed = _PRINTED_RATINGS.get(name, ())
        if rating > BEST_RATING:
            message = _("%(name)s is rated %(rating)s, and no team is above %(best)s.")
            raise ValueError(message % {"name": name, "rating": rating, "best": BEST_RATING})
        if rating[: len(printed)] != printed:
            message = _("The rulebook rates %(name)s %(printed)s, not %(rating)s.")
            shown = "/".join(map(str, (*printed, "…")[:2]))
            raise ValueError(message % {"name": name, "printed": shown, "rating": rating})
    if ratings["Cameroon"] > ratings["Romania"]:
        raise ValueError(_("The rulebook places Cameroon below Romania, so it can't be rated higher."))
