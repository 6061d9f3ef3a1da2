"""The paste box for the people in a game: a name on each line, with `(bot)` after a bot's."""

import re
from collections.abc import Iterable
from itertools import count, islice

from django.utils.translation import gettext as _

from tournaments.engine.cast import NewParticipant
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


def bot_names(wanted: int, taken: Iterable[str]) -> list[str]:
    keys = set(map(name_key, taken))
    return list(
        islice((name for number in count(1) if name_key(name := _("Bot %d") % number) not in keys), wanted)
    )


def people_as_text(people: Iterable[Participant]) -> str:
    return "\n".join(
        f"{person.name} ({person.kind})" if person.is_bot or _MARKED.fullmatch(person.name) else person.name
        for person in people
    )
