"""What follows a change to an event's matches. `changing` then tells streams, webhooks and the forecast."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from common.errors import Conflict
from tournaments.engine.matches import MatchState
from tournaments.engine.pairing.stage import rounds_due
from tournaments.models import Entrant, Event, Job
from tournaments.services.change import Change
from tournaments.services.games.dealing import deal_matches, deal_pods
from tournaments.services.pairing.first_rounds import pair_at_once, pair_first_rounds
from tournaments.services.results.saving import simulate_if_unmanned
from tournaments.services.scheduling.planning import fit_in, needs_fitting_in
from tournaments.store.matches import StoredMatch


class News(NamedTuple):
    refilled: Collection[int]  # the stages whose entrants have changed
    is_blocked: bool  # by a tie
    is_over: bool
    changed: Mapping[StoredMatch, MatchState] = {}  # each with its state before
    entrants: Mapping[int, Entrant] = {}  # of those


def follow_up(change: Change, news: News) -> None:
    for step in (_set_status, _pair, _simulate, _fit_into_the_timetable, _draw_lots, _deal):
        step(change, news)


def only_computers(event: Event) -> bool:
    kinds = *Entrant.COMPUTER_KINDS, Entrant.Kind.AUTOMA
    return not event.entrants.filter(departure="").exclude(kind__in=kinds).exists()


def _set_status(change: Change, news: News) -> None:
    change.event.status = Event.Status.FINISHED if news.is_over else Event.Status.RUNNING


def _pair(change: Change, news: News) -> None:
    """A first round is paired at once, as is any that results don't shape. With no people, a worker pairs."""
    if not news.is_over and any(stage.kind.pairer for stage in change.stages):
        pair_first_rounds(change, news.refilled)
        due = rounds_due(view := change.view())
        if due and only_computers(change.event):
            change.enqueue(Job.Kind.PAIR_ROUND)
            return
        for stage in due:
            if stage.kind.pairer and stage.kind.pairer.needs_no_results(stage.rules):
                with suppress(Conflict):  # raised before anything is written
                    pair_at_once(change, stage, view.event.rounds_in(stage) + 1)


def _simulate(change: Change, news: News) -> None:
    for match in news.changed:
        simulate_if_unmanned(change, match.id, match.version, match.state, news.entrants)


def _fit_into_the_timetable(change: Change, news: News) -> None:
    changed = news.changed.items() if change.event.day else ()
    if ids := [match.id for match, before in changed if needs_fitting_in(match, before, news.entrants)]:
        fit_in(change, ids)


def _draw_lots(change: Change, news: News) -> None:
    if news.is_blocked and change.hosting.leaves_lots_to_a_worker(lambda: only_computers(change.event)):
        change.enqueue(Job.Kind.DRAW_LOTS)


def _deal(change: Change, news: News) -> None:
    deal_pods(change, news.refilled)
    deal_matches(change)
