"""What is chosen beside a file holds in every door, and an export keeps what isn't chosen."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.support.cup import Cup
from tournaments.exchange.event_export.writing import export_event
from tournaments.models import Event

pytestmark = pytest.mark.django_db

RESULTS = b"date,home,away,score\n2026-01-10 19:30,a,b,1-0"


@pytest.fixture
def command(tmp_path):
    def run(content, *flags):
        (path := tmp_path / "Spring.csv").write_bytes(content)
        call_command("load", str(path), *flags, stdout=io.StringIO(), stderr=(said := io.StringIO()))
        return said.getvalue()

    return run


@pytest.fixture(scope="module")
def forms_drawn():
    """By the machine's zone, which is all that differs between these tests."""
    return {}


@pytest.fixture
def form(client, owner, forms_drawn, settings):
    """Posts the admin's form as a browser would, with what wasn't chosen left as it was drawn."""

    def untouched():
        if (zone := settings.CUPBOARD_MACHINE_ZONE) not in forms_drawn:
            drawn = client.get(reverse("admin:load")).context["form"]
            forms_drawn[zone] = {one.name: one.value() for one in drawn if one.value() not in (None, False)}
        return forms_drawn[zone]

    def post(content, **chosen):
        client.force_login(owner)
        file = SimpleUploadedFile("Spring.csv", content)
        return client.post(reverse("admin:load"), {**untouched(), "file": file, "store": "on", **chosen})

    return post


def test_tables_of_several_take_their_rounds_from_the_file_unless_the_form_gives_them(form):
    content, chosen = b"Table,Who,VP\n1,a,3\n,b,2\n,c,1", {"format": "pods", "file-column-player": "B"}
    asked = form(content, format="pods").text
    assert "Choose a column for “Player” below" in asked
    assert "Leave it empty to follow the file" in asked
    form(content, **chosen)
    assert (newest().options["rounds"], newest().status) == (1, "finished")
    form(content, **chosen, **{"pods-rounds": 3})
    assert (newest().options["rounds"], newest().status) == (3, "running")


def export(visibility):
    document = json.loads(export_event(Cup.started("round-robin", "ab", visibility=visibility).id))
    document["event"]["time_zone"] = "Asia/Tokyo"
    return json.dumps(document).encode()


def newest():
    return Event.objects.latest("id")


@pytest.mark.parametrize(
    ("exported", "chosen", "expected"),
    [("public", "private", "private"), ("private", None, "private"), ("private", "public", "public")],
)
def test_an_export_keeps_its_visibility_unless_another_is_chosen(
    command, form, api, exported, chosen, expected
):
    content, fields = export(exported), {"visibility": chosen} if chosen else {}
    command(content, *(["--visibility", chosen] if chosen else []))
    assert form(content, browser_zone="Europe/Oslo", **fields).url.endswith("/desk/")
    answer = api.post("/api/v1/events/load/", {"file": SimpleUploadedFile("cup.json", content), **fields})
    assert answer.status_code == 201, answer.text
    loaded = Event.objects.order_by("id").values_list("visibility", "time_zone")[1:]
    assert list(loaded) == [(expected, "Asia/Tokyo")] * 3


def test_no_choice_beside_an_export_is_dropped(form, command):
    content = export("public")
    for chosen in (
        {"format": "swiss"},
        {"round-robin-legs": 2},
        {"entrants": SimpleUploadedFile("e.csv", b"a")},
    ):
        assert "An export brings its own format" in form(content, **chosen).text
    with pytest.raises(CommandError, match="no columns, sheets or dates"):
        command(content, "--dates", "day-first")
    assert Event.objects.count() == 1
    form(content, time_zone="Europe/Oslo", name="Again")
    assert (newest().name, newest().time_zone) == ("Again", "Europe/Oslo")


def test_results_are_loaded_in_the_zone_of_whoever_loads_them(command, form, settings):
    settings.CUPBOARD_MACHINE_ZONE = "America/New_York"
    assert "Times are in America/New_York, this machine's zone" in command(RESULTS, "--visibility", "private")
    assert (newest().visibility, newest().matches.get().starts_at.isoformat()) == (
        "private",
        "2026-01-11T00:30:00+00:00",
    )
    assert command(RESULTS, "--time-zone", "UTC") == ""
    form(RESULTS, browser_zone="Europe/Oslo")
    assert (newest().visibility, newest().matches.get().starts_at.isoformat()) == (
        "public",
        "2026-01-10T18:30:00+00:00",
    )


@pytest.mark.parametrize(
    ("content", "flag", "control"),
    [
        (b"Us,Them\na,b", "--column home=", "“Home side”"),
        (b"home,away,x,y\na,b,1,0", "--column score=", "“Home score”"),
        (b"home,away,date\na,b,01/02/2026", "--dates day-first", "“Dates”"),
        (b"home,away,Div\na,b,E0\nc,d,E1", "--only Div=E0", "“Div”"),
    ],
)
def test_each_door_points_to_its_own_controls(command, form, content, flag, control):
    with pytest.raises(CommandError, match=flag):
        command(content)
    [fault] = form(content).context["faults"]
    assert control in fault
    assert "--" not in fault
