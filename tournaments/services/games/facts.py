"""What an organiser notes from the table, and what they may look up."""

from collections.abc import Sequence

from common.errors import BadInput, Conflict
from common.phrases import phrase as _
from tournaments.hosts.base import AnyHost, Facts
from tournaments.hosts.circuit.tally import TOTAL
from tournaments.models import Entrant, EntrantFact, Event, LogEntry, Role
from tournaments.services.actors import Actor
from tournaments.services.change import Change, Confirmation, changing, changing_from_seat
from tournaments.services.results.advancing import tables_changed


def note_facts(event_id: int, given: Facts, *, by: Actor, confirm: Confirmation = False) -> None:
    with changing(event_id, by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        _note(change, given)


def note_facts_from_seat(key: str, given: Facts) -> None:
    """The seat's own form has said which facts are theirs to note."""
    with changing_from_seat(key) as (change, _person):
        _note(change, given)


def _note(change: Change, given: Facts) -> None:
    host, entrants = _game(change), {pk: change.entrant(pk) for pk in given}
    if change.event.status == Event.Status.DRAFT:
        change.by.require(change.event, Role.ORGANISER)  # since it shapes the draw
    hosted = change.hosted_event(given)
    for pk, facts in host.read_facts(hosted, given).items():
        for name, value in facts.items():
            before = hosted.facts.get(pk, {}).get(name)
            if value != before:
                store_facts({pk: {name: value}})
                texts = {"before": _as_text(name, before), "after": _as_text(name, value)}
                change.log(LogEntry.Action.NOTED, entrant=entrants[pk], subject=entrants[pk].name, **texts)
    if change.entries and change.stages:
        tables_changed(change)


def note_totals(
    event_id: int, totals: Sequence[tuple[int, int]], *, by: Actor, confirm: Confirmation = False
) -> None:
    facts = {entrant: {TOTAL: points} for entrant, points in totals}
    if len(facts) < len(totals) or Entrant.objects.filter(event=event_id, pk__in=facts).count() < len(facts):
        raise BadInput({"totals": _("List only this event's entrants, each of them once.")})
    try:
        note_facts(event_id, facts, by=by, confirm=confirm)
    except BadInput as refusal:
        raise BadInput({"totals": refusal.messages}) from refusal


def store_facts(facts: Facts) -> None:
    for entrant, values in facts.items():
        EntrantFact.objects.filter(entrant_id=entrant, name__in=values).delete()
    EntrantFact.objects.bulk_create(
        EntrantFact(entrant_id=entrant, name=name, value=value)
        for entrant, values in facts.items()
        for name, value in values.items()
        if value is not None
    )


def reveal_secrets(event_id: int, *, by: Actor) -> list[tuple[str, str]]:
    """Organisers often play, so the history says who looked."""
    with changing(event_id, by=by) as change:
        host = _game(change)
        secrets = host.secrets(change.hosted_event()) if change.stages else []
        change.log(LogEntry.Action.REVEALED, subject=change.event.name)
        return secrets


def _game(change: Change) -> AnyHost:
    if change.host is None:
        raise Conflict(_("This event is not a tabletop game."), code="no_game")
    return change.host


def _as_text(name: str, value: object) -> str:
    return "" if value is None else f"{name}: {value}"
