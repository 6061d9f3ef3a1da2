import pytest
from django.core.management import call_command

from tournaments.management.commands import load

pytestmark = pytest.mark.django_db


def test_a_long_load_reports_progress_and_notices_beside_its_slug(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(load, "_LONG_LOAD", 2)
    (path := tmp_path / "Cup.csv").write_text(
        "Us,Them,Score,Date\nRovers,Town,1-0,1/2/26\nTown,Rovers FC,0-0,"
    )
    call_command("load", path, "--column", "home=Us", "--column", "away=B", "--dates", "day-first")
    printed = capsys.readouterr()
    assert printed.out == "cup\n"
    assert "Stored 0 of 2 rows" in printed.err
    assert "“Rovers” and “Rovers FC” look alike" in printed.err


def test_show_lists_each_round_of_a_loaded_swiss_event_once(tmp_path, capsys):
    (path := tmp_path / "Cup.csv").write_text(
        "round,home,away,score\n1,a,b,1-0\n1,c,BYE,\n2,a,c,1-0\n2,b,BYE,"
    )
    call_command("load", path, "--format", "swiss")
    call_command("show", "cup")
    assert [line for line in capsys.readouterr().out.splitlines() if line.startswith("Round")] == [
        "Round 1",
        "Round 2",
    ]
