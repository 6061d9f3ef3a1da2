"""Who stands behind the entrants, with no database."""

import pytest

from common.errors import BadInput
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.hosts.people import EntryList, Managers, Parties, Players
from tournaments.models import Participant

ANN, BOT = NewEntrant("Ann"), NewEntrant("Bot 1", "bot")
AS_PEOPLE = NewParticipant("Ann"), NewParticipant("Bot 1", "bot")


@pytest.mark.parametrize(
    ("people", "expected"),
    [
        (Players(), EntryList([ANN, BOT])),
        (Parties(), EntryList([NewEntrant("Owls", members=AS_PEOPLE)])),
        (Managers(), EntryList((), list(AS_PEOPLE))),
    ],
)
def test_one_games_players_are_its_entrants_a_party_or_its_managers(people, expected):
    assert people.in_one_game([ANN, BOT], "Owls") == expected


def test_a_bot_takes_no_name_that_a_player_has():
    listed = EntryList([NewEntrant("bot 1")], [NewParticipant("BOT 2")])
    assert [one.name for one in Players().with_bots(listed, 2).entrants] == ["bot 1", "Bot 2", "Bot 3"]
    assert [one.name for one in Managers().with_bots(listed, 2).participants] == ["BOT 2", "Bot 1", "Bot 3"]


def test_only_a_solo_partys_member_follows_its_name():
    ann, ben, renamed = Participant(name="Ann"), Participant(name="Ben"), NewEntrant("Anne")
    assert Parties().member_names(ANN, renamed, [ann]) == ["Anne"]
    assert Parties().member_names(ANN, renamed, [ann, ben]) == ["Ann", "Ben"]
    with pytest.raises(BadInput, match="all 1 members"):
        Parties().member_names(ANN, NewEntrant("Ann", members=AS_PEOPLE), [ann])
