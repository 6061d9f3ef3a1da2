"""`cupboard restore` as real processes. In the PostgreSQL run they use that."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.processes

IN_USE = "Stop it, then restore. Nothing was changed."


def test_overwriting_keeps_what_it_replaces_and_waits_for_the_server_to_stop(installation):
    installation.output("token", "club")
    installation.output("backup", "old.zip")
    server = installation.serve(worker=False)
    server.token = installation.output("token", "club")
    slug = server.started("round-robin", [{"name": name} for name in "abc"])["slug"]

    refused = installation.run("restore", "old.zip", "--overwrite")
    assert (refused.returncode, IN_USE in refused.stderr) == (1, True), refused.stderr
    status, board = server.fetch(f"/api/v1/events/{slug}/board/")
    assert status == 200
    assert not list((installation.folder / "home").glob("before-restore-*"))

    server.process.kill()  # no lock outlives it
    server.process.wait()
    said = installation.run("restore", "old.zip", "--overwrite").stderr
    assert "Keys, links and tokens that were revoked" in said
    assert "no event" in installation.run("show", slug).stderr
    kept = Path(re.search(r"is kept in (.+)", said)[1])
    assert (kept.parent, kept.stat().st_mode & 0o077) == (installation.folder / "home", 0)

    installation.output("restore", kept, "--overwrite")
    assert installation.output("show", slug, "--json") == board.decode()
