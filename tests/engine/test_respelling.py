import pytest

from tournaments.engine.new_entrants import NewEntrant
from tournaments.engine.respelling import same_people


def taken_for(old, new):
    return [person and person.name for person in same_people([NewEntrant(name) for name in old], new)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Jon", "John"),
        ("Jhon Smith", "John Smith"),
        ("Bobb", "Bob"),
        ("Mueller", "Müller"),
        ("Zoe", "Zoë"),
        ("Katherine", "Catharine"),
        ("Ben", "Benjamin"),
        ("Ann", "Ann Lee"),
        ("Ann B", "Ann Brown"),
        ("Lee, Ann", "Ann Lee"),
        ("Mac Donald", "MacDonald"),
        ("Tema 1", "Team 1"),
    ],
)
def test_a_corrected_name_is_the_same_person(old, new):
    assert taken_for(["first", old, "last"], ["first", new, "last"]) == ["first", old, "last"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ann", "Zed"),
        ("Ann", "Dan"),
        ("Team 1", "Team 2"),
        ("Ann B", "Ann C"),
        ("Anna Lee", "Emma Lee"),
        ("a", "b"),
    ],
)
def test_another_name_in_the_same_place_is_someone_else(old, new):
    assert taken_for(["first", old, "last"], ["first", new, "last"]) == ["first", None, "last"]


def test_only_a_long_name_may_be_corrected_and_moved_at_once():
    assert taken_for(["Tom", "Jhon Smith", "x"], ["x", "Tim", "John Smith"]) == ["x", None, "Jhon Smith"]


def test_the_nearer_of_two_new_names_is_the_corrected_one():
    assert taken_for(["Jon Smith"], ["Jon Smith Junior", "John Smith"]) == [None, "Jon Smith"]
