"""What an organiser notes from the table, and what they may look up."""

from django.utils.translation import gettext as _

from games.core.errors import Conflict
from tournaments.hosts.base import AnyHost, Facts
from tournaments.models import EntrantFact, Event, LogEntry, Role
from tournaments.services.actors import Actor
from tournaments.services.advancing import tables_changed
from tournaments.services.change import Change, Confirmation, changing


def note_facts(event_id: int, given: Facts, *, by: Actor, confirm: Confirmation = False) -> None:
    with changing(event_id, by=by, role=Role.SCOREKEEPER, confirm=confirm) as change:
        host, entrants = _started_game(change), {pk: change.entrant(pk) for pk in given}
        host.check_is_at_a_table()
        situation = change.situation()
        for pk, facts in host.read_facts(situation, given).items():
            for name, value in facts.items():
                before = situation.facts.get(pk, {}).get(name)
                if value != before:
                    store_facts({pk: {name: value}})
                    texts = {"before": _as_text(name, before), "after": _as_text(name, value)}
                    change.log(
                        LogEntry.Action.NOTED, entrant=entrants[pk], subject=entrants[pk].name, **texts
                    )
        if change.entries:
            tables_changed(change)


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
        secrets = _started_game(change).secrets(change.situation())
        change.log(LogEntry.Action.REVEALED, subject=change.event.name)
        return secrets


def _started_game(change: Change) -> AnyHost:
    if change.host is None:
        raise Conflict(_("This event is not a tabletop game."), code="no_game")
    if change.event.status == Event.Status.DRAFT:
        raise Conflict(_("The game hasn't started yet."), code="not_started")
    return change.host


def _as_text(name: str, value: object) -> str:
    return "" if value is None else f"{name}: {value}"
