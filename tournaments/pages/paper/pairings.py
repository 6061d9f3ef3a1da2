"""The list on the wall, in which everyone finds their own name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from tournaments.board.chains import is_chain
from tournaments.board.kinds import kind_of
from tournaments.board.order_of_play import OrderOfPlay, Round, entrants_in, has_a_bye
from tournaments.board.shapes import Board, BoardMatch
from tournaments.board.sitting_out import sitting_out
from tournaments.board.table_seats import seats_of
from tournaments.board.wording import bye_title, own_side_title, side_name, sit_out_title
from tournaments.engine.matches import OPEN
from tournaments.engine.names import name_key
from tournaments.engine.sports import Sport, sport_named
from tournaments.models import Entrant, SitOut
from tournaments.templatetags.board import kick_off


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    opponents: list[str]  # or why there are none
    match: BoardMatch | None  # None for whoever doesn't play
    seat: int | None = None  # at a table of several, from 1 for whoever starts
    side: str = ""  # White or Black


@dataclass(frozen=True)
class WallList:
    calls: list[Call]

    @cached_property
    def matches(self) -> list[BoardMatch]:
        return [call.match for call in self.calls if call.match]

    @cached_property
    def has_tables(self) -> bool:
        return any(match["table"] for match in self.matches)

    @cached_property
    def has_pods(self) -> bool:
        return any(match.get("pod") for match in self.matches)

    @cached_property
    def has_seats(self) -> bool:
        return any(call.seat for call in self.calls)

    @cached_property
    def has_sides(self) -> bool:
        return any(call.side for call in self.calls)

    @cached_property
    def sport(self) -> Sport:
        """That of all its matches, or none if they differ."""
        names = {match.get("sport") for match in self.matches}
        return sport_named(names.pop() if len(names) == 1 else None)

    @cached_property
    def has_times(self) -> bool:
        return any(match["starts_at"] or match["postponed"] for match in self.matches)

    @cached_property
    def only_round(self) -> str:
        labels = {match["label"] for match in self.matches}
        return labels.pop() if len(labels) == 1 else ""


def current_pairings(order: OrderOfPlay) -> WallList:
    """Everyone's current matches. Whoever has none is told why, or when they play next."""
    current, upcoming = _by_entrant(order.current), _by_entrant(order.to_play)
    sit_outs = {row["entrant"]: row for row in sitting_out(order)}
    calls = []
    for entrant, name in _people(order.board).items():
        own, following = current[entrant], next(iter(upcoming[entrant]), None)
        had_a_bye = bool(own) and all(map(has_a_bye, own))
        if to_play := [match for match in own if match["status"] in OPEN]:
            calls += [_call(entrant, name, match) for match in to_play]
        elif entrant in sit_outs:
            calls.append(Call(name, [sit_out_title(sit_outs[entrant])], None))
        elif following and (order.is_on_the_day(following) or (had_a_bye and following["starts_at"])):
            calls.append(_call(entrant, name, following))
        elif own:
            calls.append(_call(entrant, name, max(own[::-1], key=lambda match: not has_a_bye(match))))
        elif following and following["starts_at"]:
            calls.append(
                Call(name, [_("Next plays on %s") % kick_off(following, order.board["time_zone"])], None)
            )
    return _by_name(calls)


def pairings_of(board: Board, matches: Sequence[BoardMatch]) -> WallList:
    """A line for each side of each of these matches."""
    return _by_name(_calls(board, matches))


def pairings_of_rounds(order: OrderOfPlay, matches: Sequence[BoardMatch]) -> WallList:
    """The same for whole rounds, with those who sit one out."""
    board = order.board
    rounds = {order.round_of(match): match["label"] for match in matches if match["group"] is not None}

    def sitting(name: str, reason: str, round: Round) -> Call:
        if len(rounds) > 1 and is_chain(board):
            reason = f"{reason}: {rounds[round]}"
        elif len(rounds) > 1:
            reason = _("%(reason)s in round %(round)d") % {"reason": reason, "round": round.number}
        return Call(name, [reason], None)

    absent = [
        sitting(row["name"], sit_out_title(row), round)
        for row in board["sit_outs"]
        if (round := Round(row["stage"], row["round"])) in rounds and row["kind"] != SitOut.Kind.BYE
    ]
    resting = [sitting(name, _("Resting"), round) for name, round in _rests(order, matches)]
    return _by_name([*_calls(board, matches), *absent, *resting])


def _rests(order: OrderOfPlay, matches: Sequence[BoardMatch]) -> Iterator[tuple[str, Round]]:
    playing: dict[tuple[Round, str | None], set[int]] = defaultdict(set)
    for match in matches:
        playing[order.round_of(match), match["group"]] |= entrants_in(match)
    for (round, name), entrants in playing.items():
        stage = order.board["stages"][round.stage]
        rows = (row for group in stage["groups"] if group["name"] == name for row in group["standings"])
        names = {row["entrant"]: row["name"] for row in rows if not row["withdrawn"]}
        yield from ((names[entrant], round) for entrant in kind_of(stage).resting(names, entrants))


def _people(board: Board) -> dict[int, str]:
    return {one["id"]: one["name"] for one in board["entrants"] if one["kind"] != Entrant.Kind.AUTOMA}


def _by_entrant(matches: Iterable[BoardMatch]) -> dict[int, list[BoardMatch]]:
    found = defaultdict(list)
    for match in matches:
        for entrant in entrants_in(match):
            found[entrant].append(match)
    return found


def _calls(board: Board, matches: Iterable[BoardMatch]) -> list[Call]:
    own = _by_entrant(matches)
    return [_call(entrant, name, match) for entrant, name in _people(board).items() for match in own[entrant]]


def _call(entrant: int, name: str, match: BoardMatch) -> Call:
    if "by_places" in match:
        if has_a_bye(match):
            return Call(name, [bye_title(match)], None)
        seats = [seat for seat in seats_of(match) if seat.entrant == entrant or not seat.has_left]
        others = [seat.name for seat in seats if seat.entrant != entrant]
        return Call(name, others, match, 1 + [seat.entrant for seat in seats].index(entrant))
    opponents = [side_name(side) for side in match["sides"] if side["entrant"] != entrant]
    return Call(name, opponents, None if has_a_bye(match) else match, side=own_side_title(match, entrant))


def _by_name(calls: Iterable[Call]) -> WallList:
    return WallList(sorted(calls, key=lambda call: alphabetical(call.name)))


def alphabetical(name: str) -> list[str | int]:
    """Émile comes among the Es, and Team 9 before Team 10."""
    plain = "".join(c for c in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(c))
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]+)", plain))]
