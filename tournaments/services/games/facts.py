"""What an organiser notes from the table, and what they may look up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.hosts.base import AnyHost, Facts, HostedEvent
from tournaments.hosts.circuit.tally import TOTAL
from tournaments.models import Entrant, Event, LogEntry, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing, changing_from_seat
from tournaments.services.games.stored_facts import store_facts
from tournaments.services.pairing.proposals import stage_named
from tournaments.services.results.advancing import tables_changed
from tournaments.store.plays import read_hosted_pod
from tournaments.store.pods import latest_group, pod_at


def note_facts(
    event_id: int, given: Facts, *, by: Actor, confirm: Confirmation = False, stage_name: str = ""
) -> None:
    """Where there are pods, they belong to each entrant's game in that stage, or else to their latest."""
    with changing(event_id, by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        _note(change, given, stage_name)


def note_facts_from_seat(key: str, given: Facts) -> None:
    """The seat's own form has said which facts are theirs to note."""
    with changing_from_seat(key) as (change, _person):
        _note(change, given)


def _note(change: Change, given: Facts, stage_name: str = "") -> None:
    host, entrants = _game(change), {pk: change.entrant(pk) for pk in given}
    if change.event.status == Event.Status.DRAFT:
        change.by.require(change.event, Role.ORGANISER)  # since it shapes the draw
    for hosted, own in _by_game(change, given, stage_name):
        for pk, facts in host.read_facts(hosted, own).items():
            for name, value in facts.items():
                before = hosted.facts.get(pk, {}).get(name)
                if value != before:
                    store_facts({pk: {name: value}}, hosted.stage)
                    texts = {"before": _as_text(name, before), "after": _as_text(name, value)}
                    change.log(
                        LogEntry.Action.NOTED, entrant=entrants[pk], subject=entrants[pk].name, **texts
                    )
    if change.entries and change.stages:
        tables_changed(change)


def _by_game(change: Change, given: Facts, stage_name: str) -> list[tuple[HostedEvent, Facts]]:
    stage = stage_named(change.stages, stage_name).position if stage_name else None
    if not any(one.kind.holds_pods for one in change.stages):
        return [(change.hosted_event(given), given)]
    view, by_group = change.view(), defaultdict[tuple[int, str], dict[int, Mapping[str, Any]]](dict)
    for pk, facts in given.items():
        if (group := latest_group(view, pk, stage)) is None:
            raise Conflict(_("%s has no game there to count.") % change.entrant(pk).name, code="no_game")
        by_group[group][pk] = facts
    return [(read_hosted_pod(change.event, pod_at(view, *group)), own) for group, own in by_group.items()]


def note_totals(
    event_id: int,
    totals: Sequence[tuple[int, int]],
    *,
    by: Actor,
    confirm: Confirmation = False,
    stage_name: str = "",
) -> None:
    facts = {entrant: {TOTAL: points} for entrant, points in totals}
    if len(facts) < len(totals) or Entrant.objects.filter(event=event_id, pk__in=facts).count() < len(facts):
        raise BadInput({"totals": _("List only this event's entrants, each of them once.")})
    try:
        note_facts(event_id, facts, by=by, confirm=confirm, stage_name=stage_name)
    except BadInput as refusal:
        raise BadInput({"totals": refusal.messages}) from refusal


def reveal_secrets(event_id: int, *, by: Actor) -> list[tuple[str, str]]:
    """Organisers often play, so the history says who looked."""
    with changing(event_id, by=by) as change:
        host = _game(change)
        games = change.hosted_games() if change.stages else []
        secrets = [secret for hosted in games for secret in host.secrets(hosted)]
        change.log(LogEntry.Action.REVEALED, subject=change.event.name)
        return secrets


def _game(change: Change) -> AnyHost:
    if change.host is None:
        raise Conflict(_("This event is not a tabletop game."), code="no_game")
    return change.host


def _as_text(name: str, value: object) -> str:
    return "" if value is None else f"{name}: {value}"
