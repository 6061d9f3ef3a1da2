"""What the settings give with no option set, seen on a real connection and a real answer."""

import runpy

import pytest
import yaml
from django.db.utils import ConnectionHandler

from config.services import database_at


@pytest.mark.parametrize("url", ["", "sqlite:///{folder}/other.sqlite3"])
def test_sqlite_puts_each_commit_on_the_disk(url, tmp_path, django_db_blocker):
    database = ConnectionHandler({"default": database_at(url.format(folder=tmp_path), tmp_path)})["default"]
    wanted = {"journal_mode": "wal", "synchronous": 2, "fullfsync": 1, "checkpoint_fullfsync": 1}  # 2 is FULL
    with django_db_blocker.unblock(), database.cursor() as cursor:
        found = {name: cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in wanted}
    database.close()
    assert found == wanted


def test_composes_volumes_are_not_named_for_their_folder(settings):
    assert yaml.safe_load((settings.BASE_DIR / "docker" / "compose.yaml").read_text())["name"] == "cupboard"


@pytest.mark.django_db
def test_hsts_binds_cupboards_own_host_alone(monkeypatch, settings, client):
    monkeypatch.setenv("CUPBOARD_URL", "https://example.org")
    for name, value in runpy.run_path(settings.BASE_DIR / "config" / "https.py").items():
        if name.isupper():
            setattr(settings, name, value)
    answer = client.get("/", headers={"Host": "example.org", "X-Forwarded-Proto": "https"})
    assert (answer.status_code, answer["Strict-Transport-Security"]) == (200, "max-age=31536000")
