"""The people behind an event's entrants: the entrants themselves, their members, or their managers."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count, islice
from typing import ClassVar, NamedTuple

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.names import name_key
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.models import Entrant, Participant

_LEAGUE_KINDS = (Entrant.Kind.HUMAN, Entrant.Kind.BANK)


class EntryList(NamedTuple):
    entrants: Sequence[NewEntrant] = ()
    participants: Sequence[NewParticipant] = ()


class Named(NamedTuple):
    entrant: int | None
    name: str
    is_a_person: bool


def bots(wanted: int, taken: Iterable[str] = ()) -> list[NewEntrant]:
    keys = set(map(name_key, taken))
    names = (name for number in count(1) if name_key(name := _("Bot %d") % number) not in keys)
    return [NewEntrant(name, Entrant.Kind.BOT) for name in islice(names, wanted)]


def _as_people(players: Iterable[NewEntrant]) -> tuple[NewParticipant, ...]:
    return tuple(NewParticipant(player.name, player.kind) for player in players)


class People:
    fields: ClassVar[Collection[str]] = ("name", "kind", "rating", "club", "group")  # what entry forms ask
    play_the_matches: ClassVar[bool] = True  # so each can report one, and is rated by it

    def check_managers(self, managers: Sequence[NewParticipant]) -> None:
        if managers and "managers" not in self.fields:
            raise BadInput({"managers": _("This format has entrants only, and no managers.")})

    def check_members(self, entrant: NewEntrant) -> None:
        if entrant.members and "members" not in self.fields:
            raise BadInput({"members": _("This format's entrants aren't parties, so they list no members.")})

    def check_edit(self, old: NewEntrant, new: NewEntrant) -> None:
        self.check_members(new)

    def behind(self, entrant: NewEntrant) -> Sequence[NewParticipant]:
        """Return those who get a seat with this entrant."""
        return entrant.members or _as_people([entrant] if entrant.kind in Participant.Kind.values else [])

    def members_among(self, participants: Iterable[Participant]) -> list[Participant]:
        """Return those whom an entrant lists by their own names."""
        return []

    def member_names(self, old: NewEntrant, new: NewEntrant, members: Sequence[Participant]) -> list[str]:
        """Return what an entrant's members are called after an edit."""
        return []

    def joined_by(self, listed: EntryList, players: Sequence[NewEntrant]) -> EntryList:
        return listed._replace(entrants=[*listed.entrants, *players])

    def with_bots(self, listed: EntryList, wanted: int) -> EntryList:
        return self.joined_by(listed, bots(wanted, (entrant.name for entrant in listed.entrants)))

    def in_one_game(self, players: Sequence[NewEntrant], party_name: str) -> EntryList:
        """Return the list that has these players play together."""
        return self.joined_by(EntryList(), players)

    def in_a_league(
        self,
        entrants: Iterable[Entrant],
        participants: Iterable[Participant],
        replaced: Iterable[tuple[int, str]],
    ) -> list[Named]:
        """Return whom a league credits with the event. `replaced` has those who gave way to a substitute."""
        return [Named(person.entrant_id, person.name, person.key is not None) for person in participants]


class Players(People):
    """Each entrant plays under its own name."""

    def in_a_league(
        self,
        entrants: Iterable[Entrant],
        participants: Iterable[Participant],
        replaced: Iterable[tuple[int, str]],
    ) -> list[Named]:
        return [
            *(Named(entrant, name, False) for entrant, name in replaced),
            *(Named(entrant.pk, entrant.name, entrant.kind in _LEAGUE_KINDS) for entrant in entrants),
        ]


class Parties(People):
    """Each entrant lists its members."""

    fields = ("name", "members")

    def check_edit(self, old: NewEntrant, new: NewEntrant) -> None:
        if new.kind != old.kind:
            raise BadInput({"kind": _("A party's members make its kind.")})

    def members_among(self, participants: Iterable[Participant]) -> list[Participant]:
        return list(participants)

    def member_names(self, old: NewEntrant, new: NewEntrant, members: Sequence[Participant]) -> list[str]:
        known = [member.name for member in members]
        names = [member.name for member in new.members] or ([new.name] if known == [old.name] else known)
        if len(names) != len(known):
            raise BadInput({"members": _("Give the names of all %d members, in order.") % len(known)})
        return names

    def in_one_game(self, players: Sequence[NewEntrant], party_name: str) -> EntryList:
        return EntryList([NewEntrant(party_name, members=_as_people(players))])


class Managers(People):
    """The people aren't the entrants, but own them."""

    fields = (*People.fields, "managers")
    play_the_matches = False

    def behind(self, entrant: NewEntrant) -> Sequence[NewParticipant]:
        return ()

    def joined_by(self, listed: EntryList, players: Sequence[NewEntrant]) -> EntryList:
        return listed._replace(participants=[*listed.participants, *_as_people(players)])

    def with_bots(self, listed: EntryList, wanted: int) -> EntryList:
        return self.joined_by(listed, bots(wanted, (manager.name for manager in listed.participants)))
