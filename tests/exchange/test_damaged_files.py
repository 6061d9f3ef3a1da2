"""Whatever has happened to a file, the answer is an event or a refusal that stores nothing."""

import io
import json
import os
import random
import zipfile

import pytest

from common.errors import Refusal
from tests.support.cup import Cup
from tests.support.every_event import IN_MID_PLAY
from tests.support.files import load, workbook
from tests.support.game_night import WizardsNight
from tests.support.marks import exhaustive
from tournaments.exchange.event_export.writing import export_event
from tournaments.models import Event

pytestmark = pytest.mark.django_db

TRIES = 100 * int(os.environ.get("CUPBOARD_TEST_SEEDS", 1))
ROWS = [
    ["date", "time", "round", "group", "home", "away", "score", "penalties", "games", "home_seed"],
    ["13/08/2026", "19:30", 1, "A", "Köln", "Fürth", "2-1", "", "", 1],
    ["2026-08-20 19:30+02:00", "", 2, "A", "Fürth", "Smith; J", "0:0 (0:0)", "", "", 2],
    ["Sat Aug 29 2026", "7:30 pm", "Matchday 3", "A", "Smith; J", "Köln", "", "", "", 3],
]
RESULTS = "\n".join(",".join(map(str, row)) for row in ROWS)
ENTRANTS = "name,seed,rating,adjustment\nKöln,1,1620.5,-3\nFürth,2,,\nSmith; J,3,1400,1"
FOOTBALL = {
    "matches": [{"round": "1", "date": "2026-08-13", "team1": "a", "team2": "b", "score": {"ft": [1, 0]}}]
}
JUNK = [
    *'",;\t\n\r\0-:/=(<&9',
    "\ufeff",
    "\u202e",
    "²",
    "٣",
    "9" * 30,
    "1e9",
    "TBD",
    "#N/A",
    "+99:00",
    "0000",
]
VALUES = [None, True, -1, 0, 2**70, 1.5, "", "x", "\0", "0001-01-01T00:00+23:00", [], [[]], {}, {"a": 1}]


def damaged(content, picker):
    for _ in range(picker.randint(1, 3)):
        at, other = picker.randrange(len(content) + 1), picker.randrange(len(content) + 1)
        content = picker.choice(
            [
                content[:at] + picker.choice(JUNK).encode() + content[at:],
                content[:at] + picker.choice(JUNK).encode() + content[at + 1 :],
                content[:at] + picker.randbytes(1) + content[at + 1 :],
                content[:at] + content[at + picker.randint(1, 9) :],
                content[:at] + content[other : other + 20] + content[at:],
                content[: max(at, other)],
            ]
        )
    return content


def damaged_inside(content, picker):
    """A zip's checksums would catch damage from outside before the sheet was ever parsed."""
    whole, changed = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    victim = picker.choice([*whole.namelist(), *["xl/worksheets/sheet1.xml"] * 10])
    with zipfile.ZipFile(changed, "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, damaged(whole.read(name), picker) if name == victim else whole.read(name))
    return changed.getvalue()


def with_a_wrong_value(text, picker):
    holder = document = json.loads(text)
    while True:
        key = picker.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and picker.random() < 0.9):
            holder[key] = picker.choice(VALUES)
            return json.dumps(document)
        holder = holder[key]


def an_export():
    return export_event(Cup.started("groups-knockout", "abc").play("a 1-0 b").id)


def a_chains_export():
    return export_event(IN_MID_PLAY["chain"]().id)


def a_games_export():
    return export_event(WizardsNight.started("single-elimination", "Ann", "Ben", mode="online").act("Ann").id)


@pytest.mark.parametrize(
    ("make", "damage", "is_the_entrants"),
    [
        (RESULTS.encode, damaged, False),
        (lambda: RESULTS.encode("utf-16"), damaged, False),
        (ENTRANTS.encode, damaged, True),
        (lambda: workbook(ROWS), damaged, False),
        (lambda: workbook(ROWS), damaged_inside, False),
        (lambda: json.dumps(FOOTBALL), with_a_wrong_value, False),
        (an_export, with_a_wrong_value, False),
        *exhaustive((a_chains_export, with_a_wrong_value, False)),
        (a_games_export, with_a_wrong_value, False),
    ],
    ids=["csv", "utf-16", "entrants", "zip", "sheet", "openfootball", "export", "chain", "game"],
)
@pytest.mark.parametrize("tries", [slice(20), *exhaustive(slice(20, TRIES))], ids=["first", "rest"])
@pytest.mark.sweep
def test_a_damaged_file_loads_or_is_refused_with_a_reason(client, make, damage, is_the_entrants, tries):
    whole, picker, refused = make(), random.Random(1), 0
    for content in [damage(whole, picker) for _ in range(tries.stop)][tries]:
        before = Event.objects.count()
        try:
            cup = load(RESULTS, entrants=content or b" ") if is_the_entrants else load(content)
        except Refusal as refusal:
            refused += 1
            assert 10 < len(refusal.detail.encode()) < 5000  # noqa: PT017
            assert Event.objects.count() == before
        else:
            assert client.get(f"/events/{cup.slug}/").status_code == 200
    assert refused
