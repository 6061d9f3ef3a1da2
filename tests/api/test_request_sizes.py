"""A request's size is checked before the work on it, and its refusal is small."""

import json
import tracemalloc
import unicodedata

import pytest
from django.db import OperationalError, connection

from common.errors import BadInput
from tests.support.cup import Cup
from tests.support.requests import resubmit, send
from tournaments.api.serializers import PersonSerializer
from tournaments.engine import names
from tournaments.engine.json_text import read_json, read_request_json

NEW_EVENT = {"name": "Cup", "format": "round-robin", "entrants": [{"name": "a"}, {"name": "b"}]}
MARKS = "a" + "\u0315\u0300" * 30_000  # out of order, so that normalising has to sort them


@pytest.mark.parametrize(
    "change",
    [
        {"name": MARKS},
        {"format": "x" * 1_000_000},
        {"x" * 1_000_000: 1},
        {"entrants": [{}] * 600_000},
        {"entrants": [{}] * 4096},
        {"entrants": [{"name": "a"}] * 4096},
        {"entrants": [{"name": "a", "kind": "x" * 2000}] * 1000},
        {"options": {f"o{number}": 1 for number in range(100_000)}},
        {"options": {f"o{number}": 1 for number in range(20_000)}},
        {"options": {"ranking": [["x" * 1000] * 1000]}},
    ],
    ids=range(10),
)
def test_a_large_bad_request_gets_a_small_refusal(api, change):
    answer = api.post("/api/v1/events/", json.dumps(NEW_EVENT | change), "application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert len(answer.content) < 40_000


def test_the_largest_event_may_use_every_field(api):
    entrants = [
        {"name": f"Player, {seed}", "kind": "human", "group": "", "seed": seed, "rating": 1500, "members": []}
        for seed in range(4096, 0, -1)
    ]
    board = send(api, "POST", "events/", NEW_EVENT | {"format": "swiss", "entrants": entrants}).json()
    assert (len(board["entrants"]), board["entrants"][0]["name"]) == (4096, "Player, 1")


def test_a_list_is_read_no_further_than_its_first_faults(api, monkeypatch):
    read, as_before = [], PersonSerializer.to_internal_value
    monkeypatch.setattr(
        PersonSerializer, "to_internal_value", lambda self, data: read.append(data) or as_before(self, data)
    )
    assert send(api, "POST", "events/", NEW_EVENT | {"managers": [{}] * 4097}).status_code == 400
    assert read == []
    assert send(api, "POST", "events/", NEW_EVENT | {"managers": [{}] * 4096}).status_code == 400
    assert len(read) == 20


def test_brackets_are_refused_before_they_are_built():
    text = "[" + "[]," * 6_000_000 + "[]]"
    tracemalloc.start()
    with pytest.raises(BadInput, match="more than 1,000,000 values"):
        read_json(text, most_values=1_000_000, field="file")
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("text", ["[NaN]", "[1e999]", "[-Infinity]", "9" * 5000], ids=range(4))
def test_a_number_that_cannot_be_held_is_not_json(text):
    with pytest.raises(ValueError, match=r"finite|digits"):
        read_request_json(text)


@pytest.mark.parametrize("depth", [40, 50_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(BadInput, match="nested"):
        read_request_json("[" * depth + "]" * depth)


@pytest.mark.parametrize("tidy", [names.tidy_text, names.name_key, names.unaccented_key, names.tidy_group])
def test_a_long_run_of_marks_is_never_normalised(monkeypatch, tidy):
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    tidy(MARKS)
    assert max(lengths) < 1000


def test_the_longest_name_is_kept_however_it_is_spelled():
    composed = "\u1f82" * 120  # each is a letter with three marks
    typed = " " * 5000 + unicodedata.normalize("NFD", composed)
    assert names.checked_text("name", typed, longest=120) == composed
    assert names.name_key(typed) == names.name_key(composed)


@pytest.mark.parametrize("count", [10_000, 100_000])
def test_an_admin_form_says_little_about_a_long_list(desk, owner, count):
    cup = Cup.draft("round-robin", "ab", owner=owner)
    answer = resubmit(desk, f"/admin/tournaments/event/{cup.id}/entrants/seeds/", order="nobody\n" * count)
    assert 0 < len(answer.context["form"].errors.as_text()) < 3000


def test_a_database_that_cannot_be_read_is_a_503_however_one_signs_in(api, desk, client, owner):
    key = Cup.draft("round-robin", "ab", owner=owner).event.participants.first().key

    def locked(*_query):
        raise OperationalError("database is locked")

    with connection.execute_wrapper(locked):
        answers = [
            send(api, "POST", "events/cup/start/"),
            send(desk, "POST", "events/cup/start/"),
            send(client, "GET", "events/cup/board/"),
            send(client, "PUT", f"seats/{key}/check-in/"),
            send(api, "GET", "schema/"),
        ]
    assert [(one.status_code, one["Retry-After"]) for one in answers] == [(503, "5")] * 5
    assert all(b"Try again" in one.content for one in answers)
