"""A stage's rules. They are stored with the draw, so a changed preset never alters a past event."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from tournaments.engine.limits import MAX_POINTS, MAX_SCORE, MAX_TABLE_SCORE


class Points(NamedTuple):
    win: float
    draw: float
    loss: float


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Ranking(Frozen):
    criteria: tuple[str, ...]
    # Criteria that count only once the tied entrants have played all their matches against each other.
    after_mutual_matches: tuple[str, ...] = ()


class TableRules(Frozen):
    points: Points = Points(0, 0, 0)  # a game scores in its own way
    ranking: Ranking


class ThirdsRules(Frozen):
    """How the best teams just below the qualifying places are ranked and sent into the bracket."""

    criteria: tuple[str, ...]
    # For each slot, the group and place of its first opponent, where the draw fixes one.
    opponents: tuple[tuple[str, int] | None, ...]
    # A competition's own table: the qualified groups' letters, then the letter for each slot.
    allocation: dict[str, str] | None = None
    by_rank: bool = False  # the best takes the first slot, whatever its group


class Intake(Frozen):
    """Some places of each group of an earlier stage, or else some of the event's seeds."""

    stage: int | None  # its position
    first: int
    last: int
    best: int | None = None  # only so many, across the groups. It then has just one place


class Lot(Frozen):
    """Says which of two neighbouring seeds takes which half of a bracket."""

    swapped: bool
    by: Literal["lots", "organiser", "file"] = "lots"


class EntryRules(Frozen):
    """How a stage that isn't drawn at the start gets its entrants."""

    intakes: tuple[Intake, ...]
    # It seeds its qualifiers into berths once all are known. Otherwise each side names a place of a group.
    has_berths: bool = True
    by_record: bool = True  # or else those of one place keep the order of their groups
    carry: bool = False
    at_one_table: bool = False  # all whom it takes play one match, so a tie among them changes nothing
    lots: tuple[Lot, ...] = ()  # for seeds 1 and 2, 3 and 4, and so on
    thirds: ThirdsRules | None = None
    # Places that face the next place of their own group: a tie between the two changes nothing.
    facing_next: tuple[tuple[str, int], ...] = ()

    @property
    def sources(self) -> list[int]:
        """The positions of the stages that it takes from."""
        return list(dict.fromkeys(one.stage for one in self.intakes if one.stage is not None))


class SeatingRules(Frozen):
    seats: int
    fewest: int
    by_standings: bool
    lot: int  # from which all its chance is drawn


class PlaceRules(Frozen):
    """How a match of several sides is scored."""

    lowest_wins: bool = False
    points: tuple[float, ...] = ()  # in a table's stage: for each place at a full table
    advance: int = 0  # in a knockout: how many go on from each match but the last


_Score = Annotated[int, Field(ge=0, le=MAX_SCORE)]
_Points = Annotated[float, Field(ge=-MAX_POINTS, le=MAX_POINTS)]


class SetRules(Frozen):
    """A set is won at `target` with a lead of `margin`, or else at `cap`."""

    target: Annotated[int, Field(ge=1, le=MAX_SCORE // 2)]
    margin: Annotated[int, Field(ge=1, le=9)] = 2
    cap: _Score | None = None


class SportRules(Frozen):
    """How a match between two is scored. The defaults are football's."""

    name: str = ""  # of the sport, which has the words
    scoring: Literal["goals", "sets", "games", "chess"] = "goals"
    draws: bool = True  # may stand in a table
    retirements: bool = False
    numbers_tables: bool = False  # a round's matches, from the top one, even with no timetable
    forfeit_score: _Score = 0  # the winner's, where none is awarded
    # For a win and a loss in overtime or in a deciding set, where those differ from any other.
    close_points: tuple[_Points, _Points] | None = None
    strikes_leavers: bool = False  # retiring or withdrawing strikes their results in a round robin

    # Goals
    extra_time: Literal["none", "period", "sudden-death"] = "period"
    shoot_out: bool = True  # or any other tiebreak with a score of its own
    shoot_out_goal: bool = False  # its winner gets one more in the table
    scores: tuple[
        Annotated[int, Field(ge=-MAX_TABLE_SCORE, le=0)], Annotated[int, Field(ge=1, le=MAX_TABLE_SCORE)]
    ] = (0, MAX_SCORE)
    usual_score: Annotated[float, Field(gt=0, le=200)] = 1.3  # of each of two equals, in a simulation
    retirement_score: _Score = 1  # the winner's, to nil, if whoever retires isn't behind
    tries: bool = False
    try_bonus: _Score = 0  # a point for so many tries
    losing_bonus: _Score = 0  # a point for losing by at most so many

    # Sets
    sets: SetRules | None = None
    last_set: SetRules | None = None  # one that decides the match, if it differs

    # Games
    ends_at_time: bool = False  # so a best-of may stop short, or have drawn games
    bye_is_a_clean_win: bool = False  # in games too

    @property
    def is_chess(self) -> bool:
        return self.scoring == "chess"

    @property
    def is_football(self) -> bool:
        return self.model_copy(update={"name": ""}) == FOOTBALL


FOOTBALL = SportRules()


class StageRules(Frozen):
    best_of: int = 1  # unless a match has its own
    sport: SportRules | None = None
    away_goals: bool = False
    paired_rounds: int = 0  # rounds that are paired one at a time
    half_byes: int = 0  # how many a player may ask for
    tables_before: int = 0  # the table numbers that its rounds leave to the stages beside it
    table: TableRules | None = None
    entry: EntryRules | None = None
    seating: SeatingRules | None = None
    places: PlaceRules | None = None
    # Where each group is a game of its own: its players' tiles in seed order, and then any stand-in's.
    tiles: dict[str, tuple[int, ...]] = {}
    # The runs of the event's places that it puts in order. With none, it is all of them.
    band: tuple[tuple[int, int], ...] = ()
    # What its matches' keys and its lots are made from, wherever it is moved. By default it is its position.
    mark: int | None = None
