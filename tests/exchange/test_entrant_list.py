import pytest

from common.errors import BadInput
from tests.support.files import source
from tournaments.engine.new_entrants import NewEntrant, NewParticipant
from tournaments.exchange.entrant_list import as_pasted_text, read_entrants, read_pasted_entrants
from tournaments.exchange.people_list import (
    parties_as_text,
    people_as_text,
    read_pasted_parties,
    read_pasted_people,
)
from tournaments.exchange.reading.sheet import Reading
from tournaments.models import Entrant


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  Ants \r\n\r\nBees,  Old\r\n", [NewEntrant("Ants"), NewEntrant("Bees, Old")]),
        ("Name\nBees, Old\n1860\n", [NewEntrant("Bees, Old"), NewEntrant("1860")]),
        (
            "Ants\t1620\tA\nBees\t\tGroup b\tBank",
            [NewEntrant("Ants", "human", "A", 1620), NewEntrant("Bees", "bank", "B")],
        ),
        ("Ants\n\nANTS\nTeam\nBees", [NewEntrant("Ants"), NewEntrant("Team"), NewEntrant("Bees")]),
        ("St Mary's\nST MARY’S", [NewEntrant("St Mary's")]),
        ("Sign-ups\n\nName\nAnts", [NewEntrant("Ants")]),
        ("First name;Surname;Elo\nAda;King;1.620,5", [NewEntrant("Ada King", rating=1620.5)]),
        ('name,rating\nAnts,"1,620"\nTotal,1620', [NewEntrant("Ants", rating=1620)]),
        (
            "First name,Last name,Club,Rtg\nAda,King,Leeds,1500",
            [NewEntrant("Ada King", rating=1500, club="Leeds")],
        ),
        ("Team name,First name,Rating\nOwls,Ada,Unrated", [NewEntrant("Owls")]),
        ("Name,First name\nAda King,Ada\nLee,Bo", [NewEntrant("Ada King"), NewEntrant("Bo Lee")]),
        ("1. Ants\n\n4) 1. FC Bees\n2. Cats", [NewEntrant(name) for name in ("Ants", "Cats", "1. FC Bees")]),
        ("1.\tAnts\t1620\n2.\tBees", [NewEntrant("Ants", rating=1620), NewEntrant("Bees")]),
        ("• Ants\n - Bees", [NewEntrant("Ants"), NewEntrant("Bees")]),
        ("1. FC Köln\n1. FC Union", [NewEntrant("1. FC Köln"), NewEntrant("1. FC Union")]),
        ("1. FC Köln\nMainz", [NewEntrant("1. FC Köln"), NewEntrant("Mainz")]),
        ("1. Herren\n2. Herren", [NewEntrant("1. Herren"), NewEntrant("2. Herren")]),
        ("2\tAnts\n1\tBees", [NewEntrant("Bees"), NewEntrant("Ants")]),
        ("Email\tName\tRating\nx@example.org\tAnts\t1500.5", [NewEntrant("Ants", rating=1500.5)]),
        ('name,seed\n"Bees, Old",\nAnts,1', [NewEntrant("Ants"), NewEntrant("Bees, Old")]),
    ],
)
def test_pasted_entrants_are_read(text, expected):
    assert read_pasted_entrants(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,rating\nAnts,1.620", "Row 2: rating: “1.620” could be thousands or a fraction"),
        ("Ants\tLeeds", "Row 1: .*“Leeds”"),
        ("name\trating\nAnts\thigh", "Row 2: rating: “high”"),
        ("name\tseed\nAnts\t1\nBees\t1", "Row 3: .*same seed"),
    ],
)
def test_an_unclear_line_is_refused_by_its_number(text, message):
    with pytest.raises(BadInput, match=message):
        read_pasted_entrants(text)


@pytest.mark.parametrize(
    "names",
    [
        ["Ants", "Bees"],
        ["Name", "x"],
        ['"Ants" FC', "a,b"],
        ["name,rating", "12"],
        ["'=a", "x", "Name"],
        ["2. Ants", "1. Bees"],
    ],
)
@pytest.mark.parametrize("rating", [None, 1500, 3.512])
def test_a_drafts_list_reads_back_as_it_was(names, rating):
    text = as_pasted_text([Entrant(name=name, rating=rating) for name in names])
    assert read_pasted_entrants(text) == [NewEntrant(name, rating=rating) for name in names]


def test_a_forms_addresses_are_not_taken_for_names():
    form = source("Timestamp,Username,What shall we call you?\nMonday,ada@example.org,Ada")
    with pytest.raises(BadInput, match=r"Row 2: name: .* holds an email address"):
        read_entrants(form, Reading())
    assert [item.entrant.name for item in read_entrants(form, Reading({"name": "C"}))] == ["Ada"]


def test_a_games_people_and_parties_lose_their_list_numbers_too():
    people = read_pasted_people("1. Ann\n2. Ben (bot)")
    assert [(one.name, one.kind) for one in people] == [("Ann", "human"), ("Ben", "bot")]
    assert [party.name for party in read_pasted_parties("1. Owls: Ann, Ben\n2. Cy")] == ["Owls", "Cy"]


@pytest.mark.parametrize("names", [["2. Owls", "1. Bats"], ["- Owls"], ["[x] Owls", "[x] Bats"]])
def test_people_and_parties_whose_names_look_like_a_list_keep_them_through_the_form(names):
    people = [NewParticipant(name) for name in names]
    parties = [NewEntrant(name, members=(NewParticipant("Ann"),)) for name in names]
    assert read_pasted_people(people_as_text(people)) == people
    assert [party.name for party in read_pasted_parties(parties_as_text(parties))] == names


@pytest.mark.parametrize(
    "text",
    [
        "Friday list\n1. Ants\n2. Bees\n2. Crows\n5.\n6.",
        "Friday, 7pm\nBring £5\n\n1) Ants\n2) Bees\n3) Crows\n4)",
        "Who's in?\n1.Ants\n2.Bees\n3.Crows",
        "Freitag\n1 - Ants\n2 - Bees\n3 - Crows",
        "Friday\n#1 Ants\n#2 Bees\n#3 Crows",
        "Friday\n1 Ants\n2 Bees\n3 Crows\n4",
        "Friday\n1 Ants\n2 Bees\n2 Crows\n4\n5",
        "Friday\n1\ufe0f\u20e3 Ants\n2\ufe0f\u20e3 Bees\n3\ufe0f\u20e3 Crows",
        "Friday\na) Ants\nb) Bees\nc) Crows",
        "*Friday*\n•Ants\n•Bees\n•Crows\n•",
        "Friday\n- [x] Ants\n- [ ] Bees\nReserves:\n✅ Crows",
        "Group A\n1. Ants\n2. Bees\nGroup B\n1. Crows\n2. ___",
        "Friday list:\nAnts\nBees\nCrows",
    ],
)
def test_a_lists_title_and_marks_are_no_entrants(text):
    pasted, filed = Reading(), Reading()
    assert [one.name for one in read_pasted_entrants(text, reading=pasted)] == ["Ants", "Bees", "Crows"]
    assert [one.entrant.name for one in read_entrants(source(text), filed)] == ["Ants", "Bees", "Crows"]
    assert [one.name for one in read_pasted_people(text)] == ["Ants", "Bees", "Crows"]
    assert "Row 1: " in pasted.notices[0]
    assert "taken for a title" in pasted.notices[0]


@pytest.mark.parametrize("text", ["Teams\n1. Ants\n2. Bees\n3. Crows", "1. Ants\n2. Bees\nCrows"])
def test_a_list_loses_its_numbers_under_a_header_or_above_a_late_name(text):
    assert [one.name for one in read_pasted_entrants(text)] == ["Ants", "Bees", "Crows"]


@pytest.mark.parametrize(
    "names",
    [
        ["Mainz", "1. FC Köln", "1. FC Union", "1. FSV Mainz"],
        ["1860 Munich", "96 Hanover"],
        ["Ann", "-Bo-", "Cy"],
    ],
)
def test_names_that_only_start_like_a_list_stay_whole(names):
    assert [one.name for one in read_pasted_entrants("\n".join(names))] == names


@pytest.mark.parametrize(
    "header",
    ["Name,Team Name", "Your name,What is your team's name?", "Nom,Nom de l'équipe", "Vorname,Teamname"],
)
def test_a_form_that_asks_for_a_teams_name_enters_the_teams(header):
    listed = read_entrants(source(f"{header}\nCaptain 1,Ants\nCaptain 2,Bees"), Reading())
    assert [item.entrant.name for item in listed] == ["Ants", "Bees"]


@pytest.mark.parametrize(
    "header", ["Name,Team", "name,quiz_team", "Spieler,Mannschaft", "Player,Which team are you in?"]
)
def test_people_beside_teams_are_asked_about(header):
    content = source(f"{header}\nCaptain 1,Ants\nCaptain 2,Bees")
    with pytest.raises(BadInput, match="Are the entrants the people under"):
        read_entrants(content, Reading())
    assert [item.entrant.name for item in read_entrants(content, Reading({"name": "B"}))] == ["Ants", "Bees"]
