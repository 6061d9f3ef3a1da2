"""Ends a season's round robins in one step, whatever is left unplayed."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.board.cache import board_of
from tournaments.board.shapes import BoardMatch
from tournaments.engine.matches import PLAYABLE
from tournaments.engine.scores import Line, Scoreline
from tournaments.hosts.catalogue import hosting_of
from tournaments.models import Event, Season
from tournaments.services.actors import Actor
from tournaments.services.events.finishing import finish_now
from tournaments.services.leagues.change import changing_league, round_robins_of, season_of
from tournaments.services.results.recording import Report, record_results


class Settlement(StrEnum):
    VOID = "void"
    HOME_WINS = "home"
    AWAY_WINS = "away"
    BOTH_FORFEIT = "neither"


class Unplayed(NamedTuple):
    event: Event
    match: BoardMatch
    walkover: Settlement  # against the side that has more unplayed. A play-off's match is void
    is_a_play_off: bool


def unplayed_in(season: Season) -> list[Unplayed]:
    found = []
    for event in round_robins_of(season).filter(status=Event.Status.RUNNING):
        [table, *play_offs], hosting = board_of(event).document()["stages"], hosting_of(event)
        matches = [match for match in table["matches"] if match["status"] in PLAYABLE]
        owed = Counter(side["entrant"] for match in matches for side in match["sides"])
        for match in matches:
            home, away = (owed[side["entrant"]] for side in match["sides"])
            winner = Settlement.HOME_WINS if home < away else Settlement.AWAY_WINS
            walkover = Settlement.BOTH_FORFEIT if home == away else winner
            found.append(Unplayed(event, match, Settlement.VOID if hosting.is_refereed else walkover, False))
        ready = (match for stage in play_offs for match in stage["matches"] if match["status"] in PLAYABLE)
        found += [Unplayed(event, match, Settlement.VOID, True) for match in ready]
    return found


def settle_season(
    league_id: int,
    number: int,
    *,
    by: Actor,
    walkovers: bool,
    exceptions: Mapping[int, Settlement],
    play_on: bool = False,
) -> None:
    """`exceptions` are by match. One that has been played meanwhile keeps its result.

    With `play_on`, a division that has play-offs isn't ended, and goes on to them.
    """
    with changing_league(league_id, by=by) as league:
        season = season_of(league, number)
        events = list(round_robins_of(season))
        if exceptions.keys() - {pk for event in events for pk in event.matches.values_list("id", flat=True)}:
            raise BadInput({"matches": _("List only matches of this season's round robins.")})
        reports: dict[Event, dict[int, Report]] = {event: {} for event in events}
        going_on = [event for event in events if play_on and event.stages.count() > 1]
        for event, match, walkover, is_a_play_off in unplayed_in(season):
            chosen = exceptions.get(match["id"], walkover if walkovers else Settlement.VOID)
            if "by_places" in match and chosen is not Settlement.VOID:
                message = _("Match %d is at a table of several. Enter its result, or leave it void.")
                raise BadInput({"matches": message % match["number"]})
            if chosen is not Settlement.VOID:
                lines = (
                    Line(forfeit=chosen is not wins) for wins in (Settlement.HOME_WINS, Settlement.AWAY_WINS)
                )
                reports[event][match["id"]] = Report(Scoreline(tuple(lines)), match["version"])
            elif event in going_on and not is_a_play_off:
                message = _("The play-offs of %s need a finished table. Choose walkovers, with none void.")
                raise BadInput({"outcome": message % event.division})
        for event, own in reports.items():
            if own:
                record_results(event.pk, own, by=by)
            if event not in going_on:
                finish_now(event.pk, by=by)
