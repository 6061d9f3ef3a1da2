"""Results of matches in which any number of sides are put in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from common.chance import Chance
from common.errors import BadInput
from common.text import gettext as _
from tournaments.engine.limits import MAX_TABLE_SCORE
from tournaments.engine.scores import Line, Scoreline, check_is_plain, check_side_count
from tournaments.engine.scoring.terms import Terms
from tournaments.engine.simulation import simulate_table


@dataclass(frozen=True, slots=True)
class PlaceTerms(Terms):
    lowest_wins: bool = False
    advance: int = 0  # so many go on, and no place may be shared across that line

    def winning_side(self, scoreline: Scoreline) -> int | None:
        """Return None if first place is shared."""
        first = [
            at for at, line in enumerate(scoreline.lines) if not line.forfeit and line.place in (1, None)
        ]
        return first[0] if len(first) == 1 else None

    def checked(self, scoreline: Scoreline, is_gone: Sequence[bool] = (False, False)) -> Scoreline:
        """Every side gets its place. One that has left, and has nothing noted, forfeits."""
        _check_parts(scoreline, len(is_gone))
        lines = [
            replace(line, forfeit=True) if gone and line == Line() else line
            for line, gone in zip(scoreline.lines, is_gone, strict=True)
        ]
        playing = [line for line in lines if not line.forfeit]
        places = [1] if playing == [Line()] and lines[1:] else self._places(playing)  # by a walkover
        if any(place <= self.advance < place + count - 1 for place, count in Counter(places).items()):
            message = _("Only %d go on, so the level scores need an order. Add their places.")
            raise BadInput({"sides.place": message % self.advance})
        left = iter(places)
        return Scoreline(
            tuple(replace(one, place=len(playing) + 1 if one.forfeit else next(left)) for one in lines)
        )

    def simulate(self, ratings: Sequence[float], chance: Chance) -> Scoreline:
        return simulate_table(ratings, chance, lowest_wins=self.lowest_wins)

    def _places(self, lines: Sequence[Line]) -> list[int]:
        given, scores = [line.place for line in lines], [line.score for line in lines]
        if None not in given:
            given = list(_with_gaps_after_shared_places([place or 0 for place in given]))
        if None in scores:
            if None in given or any(score is not None for score in scores):
                raise BadInput({"sides.score": _("Give everyone’s score, or everyone’s place, or both.")})
            return [place or 0 for place in given]
        merits = [-(score or 0) if self.lowest_wins else score or 0 for score in scores]
        places = [0] * len(lines)
        for merit in set(merits):
            level = [at for at, own in enumerate(merits) if own == merit]
            first = 1 + sum(own > merit for own in merits)
            for at, place in zip(level, self._split([given[at] for at in level], first), strict=True):
                places[at] = place
        return places

    def _split(self, given: Sequence[int | None], first: int) -> list[int]:
        """Return the places of those level on score. Any who have none share the best that is left."""
        counts, found, place = Counter(given), {}, first
        while counts:
            if (key := place if place in counts else None) not in counts:
                raise BadInput({"sides.place": self._contradiction})
            found[key], place = place, place + counts.pop(key)
        return [found[one] for one in given]

    @property
    def _contradiction(self) -> str:
        if self.lowest_wins:
            return _("The lowest score wins, and a place only splits level scores. Check the places.")
        return _("The highest score wins, and a place only splits level scores. Check the places.")


def _check_parts(scoreline: Scoreline, sides: int) -> None:
    check_side_count(scoreline, sides)
    check_is_plain(scoreline)
    unknown = {
        "extra_time": scoreline.extra_time,
        "games": bool(scoreline.games),
        "sides.penalties": any(line.penalties is not None for line in scoreline.lines),
        "sides.details": any(line.details for line in scoreline.lines),
    }
    for field in (field for field, is_given in unknown.items() if is_given):
        raise BadInput({field: _("At a table of several, a result is only scores and places.")})
    for line in scoreline.lines:
        if abs(line.score or 0) > MAX_TABLE_SCORE:
            message = _("%(value)d is not between -%(most)d and %(most)d.")
            raise BadInput({"sides.score": message % {"value": line.score, "most": MAX_TABLE_SCORE}})
        if line.place is not None and not 1 <= line.place <= sides:
            raise BadInput({"sides.place": _("A place at this table is from 1 to %d.") % sides})


def _with_gaps_after_shared_places(given: Sequence[int]) -> list[int]:
    """Both 1, 1, 3 and 1, 1, 2 are understood."""
    places = [1 + sum(other < place for other in given) for place in given]
    if list(given) != places and set(given) != set(range(1, len(set(given)) + 1)):
        message = _("The places %s leave one out. Count from 1, and give those who are level the same place.")
        raise BadInput({"sides.place": message % ", ".join(map(str, sorted(given)))})
    return places
