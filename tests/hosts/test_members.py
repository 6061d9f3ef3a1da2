"""The rules for pairs and teams, with no database."""

import pytest

from common.errors import BadInput
from tournaments.engine.leagues.elo import rated_in_sides
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.engine.respelling import same_members
from tournaments.exchange.entrant_list import read_entrants, read_pasted_entrants
from tournaments.exchange.people_list import read_team, team_as_text
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.services.events.setup import Setup, checked_setup


def team(name, *members):
    return NewEntrant(name, members=tuple(map(NewParticipant, members)))


def test_a_pasted_line_is_a_pair_a_team_or_only_a_name():
    text = "Ann + Ben\nOwls: Cy, Di, Ed\nBrighton & Hove\nBodø/Glimt\nLee, Jo\nTeam 2: Reloaded"
    plain = [team(name) for name in text.splitlines()[2:]]
    assert read_pasted_entrants(text) == [
        team("Ann + Ben", "Ann", "Ben"),
        team("Owls", "Cy", "Di", "Ed"),
        *plain,
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('name,members\nOwls,"Ann, Ben & Cy"\nDi,', [team("Owls", "Ann", "Ben", "Cy"), team("Di")]),
        ('Team,Members\nOwls,"Lee, Ann; Roy, Ben"', [team("Owls", "Lee, Ann", "Roy, Ben")]),
        ("Player 1,Player 2\nAnn,Ben\nCy,", [team("Ann + Ben", "Ann", "Ben"), team("Cy")]),
        ("Team name,Player 1,Player 2,Player 3\nOwls,Ann,Ben,-", [team("Owls", "Ann", "Ben")]),
        ("Members\nAnn/Ben\nCy", [team("Ann + Ben", "Ann", "Ben"), team("Cy")]),
        ("Team,Members\nOwls,5", [team("Owls")]),
        ("name\nA + B", [team("A + B")]),
    ],
)
def test_a_file_lists_members_in_one_column_or_in_several(text, expected):
    listed = read_entrants(Source("entrants", "entrants.csv", text.encode()), Reading())
    assert [item.entrant for item in listed] == expected


@pytest.mark.parametrize("names", [["Lee, Ann", "A/B", 'Jo "Ace" Roy', "C + D; E & F"], ["Lee, Ann"]])
def test_any_names_survive_being_written_in_one_cell(names):
    assert [member.name for member in read_team(team_as_text(names))] == names


@pytest.mark.parametrize(
    ("entrants", "reason"),
    [
        ([team("Owls", "Ann", "Ben"), team("", "Cy", "ANN")], "in both “Owls” and “Cy . ANN”"),
        ([team("Owls", "Ann", "Ben"), team("Ben")], "in both “Owls” and “Ben”"),
        ([team("Owls", "Ann", "ann"), team("Cy")], "same name"),
        ([team("Owls", *map(str, range(31))), team("Cy")], "at most 30 members"),
        ([team("", "a" * 70, "b" * 70), team("Cy")], "Give it a name"),
        ([NewEntrant("Owls", members=(NewParticipant("Ann", "bot"),)), team("Cy")], "only in games"),
    ],
)
def test_a_list_that_cannot_be_right_is_refused(entrants, reason):
    with pytest.raises(BadInput, match=reason):
        checked_setup(Setup("swiss", entrants))


@pytest.mark.parametrize(
    ("old", "new", "stays"),
    [
        ("Zoe", "Zoë", True),
        ("Ben", "Ben Roy", True),
        ("Jonathon", "Jonathan", True),
        ("Tom Lee", "Tim Lee", False),
    ],
)
def test_a_correction_is_told_from_a_new_partner(old, new, stays):
    listed = [NewParticipant("Ann"), NewParticipant(old)]
    assert same_members(listed, ["Ann", new]) == [listed[0], listed[1] if stays else None]


def test_a_side_is_rated_as_its_mean_and_its_members_move_alike():
    # 1900 against 1500 is ten to one, so the upset is worth 10/11 of 32.
    after, swing = rated_in_sides({1: 2000, 2: 1800}, {(1, 2): 2, (3, 4): 1}), 32 * 10 / 11
    assert after == pytest.approx({1: 2000 - swing, 2: 1800 - swing, 3: 1500 + swing, 4: 1500 + swing})
