"""The seats of a table of several, as pages, screens and paper show them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.phrases import ordinal
from tournaments.board.shapes import BoardMatch
from tournaments.board.wording import placed_sides, score_text, side_name


class Seat(NamedTuple):
    name: str  # or whom it waits for
    entrant: int | None = None
    starts: bool = False
    has_left: bool = False  # before the table had a result
    place: str = ""  # as "2nd"
    is_shared: bool = False
    score: str = ""
    forfeit: bool = False
    has_won: bool = False
    goes_on: bool = False
    origin: str = ""  # of someone who has arrived in a knockout
    from_match: int | None = None


def seats_of(match: BoardMatch) -> list[Seat]:
    """Return them in seat order, without any that stay empty."""
    sharing = Counter(side["place"] for side in placed_sides(match))
    sides, advance = [side for side in match["sides"] if not side["bye"]], match["by_places"]["advance"]
    playing = [side for side in sides if not (side["forfeit"] or side.get("has_left"))]
    seats = []
    for side in sides:
        place = 0 if side["forfeit"] else side["place"] or 0
        seat = Seat(
            side_name(side),
            side["entrant"],
            starts=len(playing) > 1 and side is playing[0],
            has_left=side.get("has_left", False),
            place=str(ordinal(place)) if place else "",
            is_shared=sharing[place] > 1,
            score=score_text(side),
            forfeit=side["forfeit"],
            has_won=place == 1,
            goes_on=0 < place <= advance or (match["status"] == "bye" and advance > 0),
            origin=side["source"] if side["entrant"] and match["group"] is None else "",
            from_match=side["from_match"],
        )
        seats.append(seat)
    return seats


def onward_matches(matches: Iterable[BoardMatch]) -> dict[int, tuple[int, ...]]:
    """Return, by a heat's id, the number of the match that each of its top places goes to."""
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for match in matches:
        for side in match["sides"] if "by_places" in match else ():
            if side["from_match"] and "from_place" in side:
                found[side["from_match"]][side["from_place"]] = match["number"]
    return {key: tuple(by_place[place] for place in sorted(by_place)) for key, by_place in found.items()}


def onward_note(numbers: Sequence[int]) -> str:
    """Say which match each of a heat's top places goes to."""
    if len(numbers) > 1 and len(set(numbers)) == 1:
        return _("Best %(count)d to #%(match)d") % {"count": len(numbers), "match": numbers[0]}
    return ", ".join(
        _("%(place)s to #%(match)d") % {"place": ordinal(place), "match": number}
        for place, number in enumerate(numbers, 1)
    )


def terms_note(match: BoardMatch) -> str:
    """Say how a table is won, and how many go on from it."""
    terms = match["by_places"]
    notes = [_("The lowest score wins.") if terms["lowest_wins"] else _("The highest score wins.")]
    if advance := terms["advance"]:
        notes.append(_("The winner goes on.") if advance == 1 else _("The best %d go on.") % advance)
    return " ".join(notes)
