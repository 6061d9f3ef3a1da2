"""Says whose pages a change leaves as they were in an online game in pods, without building a board."""

import hashlib
import pickle
import threading

from cachetools import LRUCache, cached

from tournaments.board.own_pods import is_refereeing
from tournaments.hosts.catalogue import hosting_of
from tournaments.models import Decision, Event, Play
from tournaments.store.announcements import handed_down
from tournaments.store.plays import play_stamps
from tournaments.store.queries import entrant_rows, stages_of
from tournaments.store.snapshot import snapshot

_EVENTS_KEPT = 32
_MOVED_BY_ANY_CHANGE = {"version", "changed_at"}


@cached(LRUCache(_EVENTS_KEPT), lambda event: (event.uuid, event.version, event.changed_at), threading.Lock())
def stamps_in_pods(event: Event) -> dict[str, object]:
    """Return, by key, a value that changes with whatever the board of that person's pods shows them."""
    if not (is_refereeing(event) and any(row.live.kind.holds_pods for row in stages_of(event))):
        return {}
    with snapshot():
        plays, people = play_stamps(event), event.participants.exclude(key=None)
        if hosting_of(event).in_a_chain:  # whoever has finished may be in another stage by now
            people = people.filter(seats__play__status=Play.Status.LIVE)
        rare_changes = _rare_changes(event)
        return {
            key: (rare_changes, version, plays[pk])
            for pk, key, version in people.values_list("pk", "key", "version")
            if key and pk in plays
        }


def _rare_changes(event: Event) -> bytes:
    """Return a digest of what may bear on a pod besides its moves: settings, entrants and settled ties."""
    columns = (field.attname for field in Event._meta.concrete_fields)
    settings = [getattr(event, name) for name in columns if name not in _MOVED_BY_ANY_CHANGE]
    ties = list(Decision.objects.filter(stage__event=event).order_by("id").values_list("id"))
    return hashlib.sha256(
        pickle.dumps((settings, handed_down(event), entrant_rows.unconverted(event.pk), ties))
    ).digest()
