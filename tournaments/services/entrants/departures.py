"""Withdrawing, disqualifying and reinstating. The engine does the rest."""

from collections.abc import Sequence

from common.errors import BadInput
from common.phrases import phrase as _
from tournaments.engine.event import LiveStage
from tournaments.engine.matches import OPEN, Status
from tournaments.hosts.hosting import OrganiserAction
from tournaments.models import Entrant, Event, LogEntry, Participant, PlayerReport
from tournaments.models.phrases import as_phrase
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing
from tournaments.services.games.plays import note_departure
from tournaments.services.pairing.rounds import follow_the_field
from tournaments.services.results.advancing import settle_again
from tournaments.services.sign_ups.following import keeping_sign_ups
from tournaments.store.pods import pod_of

Action = LogEntry.Action


def withdraw(
    event_id: int,
    entrant_id: int,
    *,
    by: Actor,
    disqualify: bool | None = None,
    strike_results: bool | None = None,
    confirm: Confirmation = False,
) -> Entrant:
    """For someone who has already left, whatever isn't given stays as it is."""
    with changing(event_id, by=by, confirm=confirm) as change, keeping_sign_ups(change):
        change.require(OrganiserAction.WITHDRAW)
        own = change.stages_of(entrant := change.player(entrant_id))
        struck_in = [stage for stage in own if stage.kind.can_strike_results]
        if strike_results and not struck_in:
            raise BadInput({"strike_results": _("Only results in a round robin can be struck.")})
        before, newly_gone = _standing(entrant), not entrant.departure
        if newly_gone or disqualify is not None:
            entrant.departure = Entrant.Departure.DISQUALIFIED if disqualify else Entrant.Departure.WITHDRAWN
        if strike_results is None and newly_gone and own:
            strike_results = _strikes_leavers(change, own[-1])
        if strike_results is not None:
            entrant.results_struck = strike_results
        if _standing(entrant) != before:
            if entrant.results_struck:
                entrant.left_in_stage, entrant.passed_over = (
                    struck_in[-1].position if struck_in else entrant.left_in_stage,
                    True,
                )
            elif (
                newly_gone and own and own[-1].kind.is_of_pods and (pod := pod_of(change.view(), entrant.pk))
            ):
                final = pod.matches[-1].state
                entrant.left_in_stage = pod.stage.position
                entrant.passed_over = final.status in OPEN and entrant.pk not in final.entrants
            elif newly_gone and change.format_host and own and change.format_host.covers(own[-1]):
                entrant.passed_over = _is_unranked(change, entrant)
            elif newly_gone and (before_it := _stage_before_a_final_table(change, own)):
                entrant.left_in_stage, entrant.passed_over = before_it.position, True
            elif newly_gone and own:
                entrant.left_in_stage, entrant.passed_over = (
                    own[-1].position,
                    _place_is_open(change, entrant, own[-1]),
                )
            change.log(
                Action.LEFT, entrant=entrant, subject=entrant.name, before=before, after=_standing(entrant)
            )
            _follow_everywhere(change, entrant)
        return entrant


def _strikes_leavers(change: Change, stage: LiveStage) -> bool:
    """Whether its sport strikes the results of those who leave before it is over."""
    does = stage.rules.sport and stage.rules.sport.strikes_leavers and stage.kind.can_strike_results
    return bool(does and change.state().count_open(1, stage))


def _stage_before_a_final_table(change: Change, own: Sequence[LiveStage]) -> LiveStage | None:
    """Return the standings that sent them to one last table, if that hasn't begun. The next then moves up."""
    if not (own[1:] and (entry := own[-1].rules.entry) and entry.at_one_table and own[-2].rules.table):
        return None
    [final] = change.state().matches_in(own[-1])
    is_reported = PlayerReport.objects.standing().filter(match=final.id).exists()
    return own[-2] if final.state.status is Status.READY and not is_reported else None


def _is_unranked(change: Change, entrant: Entrant) -> bool:
    """A game's leaver is, unless they are in its final or it is over."""
    in_the_final = (m for m in change.matches_of(entrant.sides.all()) if m.plan.group is None)
    is_over = change.event.status == Event.Status.FINISHED
    return not (is_over or any(len(match.state.entrants) == 2 for match in in_the_final))


def _place_is_open(change: Change, entrant: Entrant, stage: LiveStage) -> bool:
    """Someone who has qualified, or failed to, stays where they are, so that nobody else's matches move."""
    view = change.view()
    later = [change.stage_rows[taker.position] for taker, _intake in view.takers_from(stage)]
    if not (stage.rules.table and later):
        return False
    tables = view.tables(stage)
    if any(tie.blocking and entrant.pk in tie.entrants for tie in tables.ties()):
        # Those below the tie would all move up, and may have played from where they are.
        return not change.event.matches.filter(round__stage__in=later, status=Status.DONE).exists()
    return not all(tables.complete.values()) or not all(row.is_filled for row in later if row.live.has_berths)


def reinstate(event_id: int, entrant_id: int, *, by: Actor, confirm: Confirmation = False) -> Entrant:
    with changing(event_id, by=by, confirm=confirm) as change:
        entrant = change.entrant(entrant_id)
        bring_back(change, entrant)
        return entrant


def bring_back(change: Change, entrant: Entrant) -> None:
    if not entrant.departure:
        return
    change.log(Action.REINSTATED, entrant=entrant, subject=entrant.name, before=_standing(entrant))
    entrant.departure, entrant.passed_over, entrant.results_struck = "", False, False
    entrant.left_in_stage = 0
    _follow_everywhere(change, entrant)


def _follow_everywhere(change: Change, entrant: Entrant) -> None:
    entrant.save()
    if not change.hosting.mode.leavers_forfeit and change.stages:
        entrant.participants.update(kind=Participant.Kind.BOT if entrant.departure else entrant.kind)
        note_departure(change, entrant)
        if change.state().is_one_game:  # or else it may change who goes on
            return
    change.due_a_game.add(entrant.pk)
    settle_again(change, change.matches_of(entrant.sides.all()))
    follow_the_field(change)


def _standing(entrant: Entrant) -> str:
    departure = entrant.departure and as_phrase(Entrant.Departure(entrant.departure).label)
    return _("%s, results struck") % departure if entrant.results_struck else departure
