"""The people behind an event's entrants: the entrants themselves, their members, or their managers."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import Any, ClassVar, NamedTuple

from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.engine.limits import MAX_MEMBERS, MAX_MEMBERS_IN_ALL, MAX_REQUEST_FAULTS
from tournaments.engine.names import name_key, shortened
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
    is_a_team: bool = False


def bots(wanted: int, taken: Iterable[str] = ()) -> list[NewEntrant]:
    keys = set(map(name_key, taken))
    names = (name for number in count(1) if name_key(name := _("Bot %d") % number) not in keys)
    return [NewEntrant(name, Entrant.Kind.BOT) for name in islice(names, wanted)]


def _as_people(players: Iterable[NewEntrant]) -> tuple[NewParticipant, ...]:
    return tuple(NewParticipant(player.name, player.kind) for player in players)


class People:
    fields: ClassVar[Collection[str]] = ("name", "kind", "rating", "club", "group")  # what entry forms ask
    play_the_matches: ClassVar[bool] = True  # so each can report one, and is rated by it
    has_teams: ClassVar[bool] = False  # an entrant may list members, who may change

    @property
    def asked_at_sign_up(self) -> set[str]:
        """What a sign-up may ask for. An address and a club are of use to the organiser in any case."""
        return {
            "email",
            "club",
            *{"rating", "members"}.intersection(self.fields if self.play_the_matches else ()),
        }

    def suited(self, entrant: NewEntrant) -> NewEntrant:
        """Return it without whatever these entrants don't have."""
        empty: dict[str, Any] = {"club": "", "rating": None, "members": ()}
        return replace(entrant, **{name: value for name, value in empty.items() if name not in self.fields})

    def check_managers(self, managers: Sequence[NewParticipant]) -> None:
        if managers and "managers" not in self.fields:
            raise BadInput({"managers": _("This format has entrants only, and no managers.")})

    def check_members(self, entrant: NewEntrant) -> None:
        if entrant.members and "members" not in self.fields:
            raise BadInput({"members": _("This game's entrants list no members.")})

    def check_field(self, entrants: Sequence[NewEntrant], field: str) -> None:
        """Refuse what is wrong only with all of them together."""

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


class Teams(Players):
    """An entrant plays under its own name, or is a pair or a team that lists its members."""

    fields = (*People.fields, "members")
    has_teams = True

    def check_members(self, entrant: NewEntrant) -> None:
        about = {"name": shortened(entrant.name, 60), "count": len(entrant.members), "most": MAX_MEMBERS}
        if len(entrant.members) > MAX_MEMBERS:
            message = _("A team has at most %(most)d members, and “%(name)s” has %(count)d.")
            raise BadInput({"members": message % about})
        if any(member.kind == Participant.Kind.BOT for member in entrant.members):
            raise BadInput({"members": _("“%(name)s” lists a bot, but bots play only in games.") % about})

    def check_field(self, entrants: Sequence[NewEntrant], field: str) -> None:
        if not (members := sum(len(entrant.members) for entrant in entrants)):
            return
        if members > MAX_MEMBERS_IN_ALL:
            raise BadInput({field: _("An event holds at most %d members in all.") % MAX_MEMBERS_IN_ALL})
        message = _(
            "“%(name)s” is in both “%(one)s” and “%(other)s”. Nobody plays for two entrants of one event. "
            "If they are two people, make their names differ."
        )
        homes: dict[str, NewEntrant] = {}
        faults = (
            message % {"name": person.name, "one": first.name, "other": entrant.name}
            for entrant in entrants
            for person in entrant.members or _as_people([entrant])
            if (first := homes.setdefault(name_key(person.name), entrant)) is not entrant
        )
        if found := list(islice(faults, MAX_REQUEST_FAULTS)):
            raise BadInput({field: found})

    def in_a_league(
        self,
        entrants: Iterable[Entrant],
        participants: Iterable[Participant],
        replaced: Iterable[tuple[int, str]],
    ) -> list[Named]:
        rows = list(entrants)
        teams = {entrant.pk: entrant.name for entrant in rows if entrant.has_members}
        members = (person for person in (participants if teams else ()) if person.entrant_id in teams)
        return [
            *super().in_a_league((entrant for entrant in rows if not entrant.has_members), (), replaced),
            *(Named(entrant, name, is_a_person=True, is_a_team=True) for entrant, name in teams.items()),
            *(Named(person.entrant_id, person.name, is_a_person=True) for person in members),
        ]


class Parties(People):
    """Each entrant lists its members, who stay together. Someone may be in several."""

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
