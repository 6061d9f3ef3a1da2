"""Titles and FIDE ids, through each door."""

import pytest
from django.urls import reverse

from common.errors import BadInput
from tournaments.engine.new_entrants import NewEntrant
from tournaments.exchange.entrant_list import as_pasted_text, read_pasted_entrants
from tournaments.exchange.reading.sheet import Reading
from tournaments.models import Entrant, Event

ANN = NewEntrant("Ann", rating=2400, club="NOR", title="IM", fide_id=1503014)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Title,FIDE ID,Elo,Fed\nAnn,im,1503014,2400,NOR", ANN),
        ("No.\t\tName\tFideID\tFED\tRtg\n1\tIM\tAnn\t1503014\tNOR\t2400", ANN),
        ("Name;Titel;FIDE-Nr.;Elo;Verband\nAnn;m;1.503.014;2400;NOR", ANN),
        ("name,title,fide_id\nAnn,-,0", NewEntrant("Ann")),
        ("1\tIM\tAnn\t2400", NewEntrant("Ann", rating=2400, title="IM")),
        ("Ann\tWFM", NewEntrant("Ann", title="WFM")),
        ("GM\t1500", NewEntrant("GM", rating=1500)),
    ],
)
def test_a_list_gives_titles_and_ids(text, expected):
    assert read_pasted_entrants(text) == [expected]


def test_another_kind_of_title_is_told_of_only_among_chess_titles():
    assert read_pasted_entrants("Title,Name\nDr,Ann", reading=(quiet := Reading())) == [NewEntrant("Ann")]
    read_pasted_entrants("Title,Name\nDr,Ann\nGM,Bo", reading=(told := Reading()))
    assert (quiet.notices, told.notices) == ([], ["Row 2: “Dr” is not a chess title, and was left out."])


def test_a_list_refuses_an_id_that_is_no_number():
    with pytest.raises(BadInput, match="Row 2: fide_id: “15x” is not a FIDE id"):
        read_pasted_entrants("Name,FIDE ID\nAnn,15x")


def test_a_copied_list_keeps_them():
    rows = [Entrant(name="Ann", kind="human", title="IM", fide_id=7), Entrant(name="Bo", kind="human")]
    assert read_pasted_entrants(as_pasted_text(rows)) == [
        NewEntrant("Ann", title="IM", fide_id=7),
        NewEntrant("Bo"),
    ]


@pytest.mark.exhaustive
def test_they_are_entered_edited_shown_and_replaced(api, desk):
    def send(method, path, **body):
        return getattr(api, method)(f"/api/v1/events/{path}", body, content_type="application/json")

    entrants = [{"name": "Ann", "title": "wgm", "fide_id": 1503014}, {"name": "Bo"}]
    made = send("post", "", name="Open", format="round-robin", options={"sport": "chess"}, entrants=entrants)
    slug, (ann, bo) = made.json()["slug"], made.json()["entrants"]
    assert (ann["title"], ann["fide_id"], "title" in bo) == ("WGM", 1503014, False)

    stage = send("post", f"{slug}/start/").json()["stages"][0]
    for shown in (stage["groups"][0]["standings"], stage["matches"][0]["sides"]):
        assert {one["name"]: one.get("title") for one in shown} == {"Ann": "WGM", "Bo": None}

    assert ">WGM<" in api.get(f"/events/{slug}/").content.decode()

    path = f"{slug}/entrants/{ann['id']}/"
    assert "not a chess title" in send("patch", path, title="Dr").content.decode()
    assert "at most 11 digits" in send("patch", path, fide_id=-1).content.decode()
    edited = send("patch", path, fide_id=0).json()
    assert (edited["title"], edited["fide_id"]) == ("WGM", None)
    assert send("post", f"{path}substitute/", name="Cy", fide_id=9).json()["title"] == ""

    event = Event.objects.get()
    form = reverse("admin:edit_entrant", args=[event.pk, ann["id"]])
    assert desk.get(form).context["form"]["fide_id"].value() == 9
    Event.objects.update(options={})
    assert not {"title", "fide_id"} & desk.get(form).context["form"].fields.keys()
