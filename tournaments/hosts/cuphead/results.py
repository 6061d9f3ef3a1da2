"""Checks a battle from the table, and works out its score and grade."""

from dataclasses import replace
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import Field

from common.errors import BadInput
from games.core.packs import whole
from games.cuphead.campaign import why_not_fight
from games.cuphead.effects import BOSSES, Seconds
from games.cuphead.pack import MOST_PLAYERS, CupheadPack
from tournaments.engine.matches import LiveMatch
from tournaments.engine.scores import Line, Scoreline
from tournaments.hosts.base import Document
from tournaments.hosts.cuphead.parties import COUNTS, Party
from tournaments.hosts.details import Shape, read_shape

MOST_COUNTED = 60
MOST_COINS = 99
_MOST_EACH = {"health": 6, "parries": 3}  # equipment can raise Health above 3
_WON, _LOST = 1, 2

_Count = Annotated[int, whole(0, MOST_COUNTED)]


class Details(Shape):
    boss: Annotated[int, whole(1, BOSSES)]
    health: _Count
    parries: _Count = 0
    wallops: _Count = 0
    time_tokens: _Count = 0
    timer: Seconds
    players: Annotated[list[Annotated[int, whole(1, MOST_PLAYERS)]] | None, Field(min_length=1)] = None
    coins: Annotated[int | None, whole(0, MOST_COINS)] = None
    grade: Any = Field(None, exclude=True)  # these two are as the board shows them, and are worked out afresh
    place: Any = Field(None, exclude=True)


def read_result(party: Party, match: LiveMatch, given: Scoreline, pack: CupheadPack, timer: int) -> Scoreline:
    if len(given.lines) != 1:
        raise BadInput({"sides": _("A battle has one side.")})
    [line] = given.lines
    if given.extra_time or given.games or line.penalties is not None:
        raise BadInput({"sides": _("A battle has no extra time, games or penalties.")})
    if line.forfeit:
        return Scoreline((Line(forfeit=True),))
    sent = {name: value for name, value in line.details.items() if value is not None}
    details = read_shape(Details, {"timer": timer, **sent}, "sides.details").model_dump(exclude_none=True)
    _check_players(party, details)
    _check_unlocked(party, match, details, pack)
    knockout = party.battle(details, won=True)
    assert knockout.score is not None
    if (line.score == 0 and knockout.score > 0) or not (knockout.health or line.score):
        kept = {name: value for name, value in details.items() if name != "coins"}
        return Scoreline((Line(0, place=_LOST, details=kept | dict.fromkeys(COUNTS, 0)),))
    _check_counts(details, len(knockout.players))
    return Scoreline((Line(knockout.score, place=_WON, details=details | {"grade": knockout.grade}),))


def _check_players(party: Party, details: dict[str, Any]) -> None:
    """Leaves them out if they are the whole party."""
    everyone = set(range(1, len(party.members) + 1))
    players = set(details.pop("players", everyone))
    if not players <= everyone:
        raise BadInput(
            {"sides.details.players": _("Number this party's members from 1 to %d.") % len(everyone)}
        )
    if players != everyone:
        details["players"] = sorted(players)


def _check_unlocked(party: Party, match: LiveMatch, details: Document, pack: CupheadPack) -> None:
    """A battle can always be corrected, even if another correction has since locked its Boss."""
    stored = match.state.result.scoreline.lines[0].details if match.state.result else {}
    if all(stored.get(name) == details.get(name) for name in ("boss", "players")):
        return
    before_it = replace(
        party, matches=[other for other in party.matches if other.number < match.number]
    ).sheets(pack)
    present = [before_it[member] for member in party.battle(details, won=False).players]
    if reason := why_not_fight(details["boss"], present):
        raise BadInput({"sides.details.boss": reason})


def _check_counts(details: Document, players: int) -> None:
    if details["health"] < players:
        message = _("Everyone has some Health after a Knockout. Add up the whole party's: at least %d.")
        raise BadInput({"sides.details.health": message % players})
    for name, most in _MOST_EACH.items():
        if details[name] > most * players:
            raise BadInput({f"sides.details.{name}": _("That is more than %d for each player.") % most})
