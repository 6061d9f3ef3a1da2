"""The paste box for a game's people or parties: one on each line, with `(bot)` after a bot's name."""

import re
from collections.abc import Iterable
from itertools import count, islice

from django.utils.translation import gettext as _

from tournaments.engine.cast import NewEntrant, NewParticipant
from tournaments.engine.names import name_key, tidy_text
from tournaments.models import Participant

_MARKED = re.compile(r"(.+) \((bot|human)\)", re.IGNORECASE)


def read_pasted_people(text: str) -> list[NewParticipant]:
    lines = filter(None, map(tidy_text, text.splitlines()))
    return [
        NewParticipant(marked[1], marked[2].lower())
        if (marked := _MARKED.fullmatch(line))
        else NewParticipant(line)
        for line in lines
    ]


def read_pasted_parties(text: str) -> list[NewEntrant]:
    """Each is `Party: Ann, Ben`. With no colon, the party is named after its members."""
    parties = []
    for line in filter(None, map(tidy_text, text.splitlines())):
        name, _colon, listed = line.rpartition(":")
        members = read_members(listed)
        parties.append(NewEntrant(name.strip() or " & ".join(m.name for m in members), members=members))
    return parties


def read_members(text: str) -> tuple[NewParticipant, ...]:
    return tuple(read_pasted_people(text.replace(",", "\n")))


def parties_as_text(parties: Iterable[NewEntrant]) -> str:
    return "\n".join(f"{party.name}: {', '.join(map(_marked, party.members))}" for party in parties)


def bot_names(wanted: int, taken: Iterable[str]) -> list[str]:
    keys = set(map(name_key, taken))
    return list(
        islice((name for number in count(1) if name_key(name := _("Bot %d") % number) not in keys), wanted)
    )


def people_as_text(people: Iterable[Participant]) -> str:
    return "\n".join(map(_marked, people))


def _marked(person: Participant | NewParticipant) -> str:
    is_plain = person.kind == Participant.Kind.HUMAN and not _MARKED.fullmatch(person.name)
    return person.name if is_plain else f"{person.name} ({person.kind})"
