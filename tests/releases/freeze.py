"""`make freeze` runs this once for each release. What it writes is never edited."""

import json
import tomllib
import zipfile

import pytest

from tests.support.club import Club
from tests.support.every_event import IN_MID_PLAY
from tests.support.releases import FOLDER, public_names
from tournaments.exchange.backups import write_backup
from tournaments.exchange.event_export.writing import export_event


def pack(path, documents):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in documents.items():
            archive.writestr(f"{name}.json", text)


@pytest.mark.django_db
def test_freeze_this_version(api):
    version = tomllib.loads((FOLDER.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    folder = FOLDER / version
    assert not folder.exists(), f"{version} is frozen already: raise the version."
    cups = {name: start() for name, start in IN_MID_PLAY.items()}
    cups["league"] = Club(api).round_robin("Top", "abc").play("a 1-0 b")
    folder.mkdir()
    pack(folder / "boards.zip", {name: json.dumps(cup.board) for name, cup in cups.items()})
    pack(folder / "exports.zip", {name: export_event(cup.id) for name, cup in cups.items()})
    write_backup(folder / "backup.zip")
    (folder / "names.txt").write_text("".join(f"{name}\n" for name in sorted(public_names())))
