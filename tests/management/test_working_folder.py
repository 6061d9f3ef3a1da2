"""The folder that a command is run in is the user's, and may hold scripts of their own."""

import pkgutil
import sys

import pytest

pytestmark = pytest.mark.processes


def test_no_script_in_the_working_folder_is_taken_for_a_module(installation):
    names = {*sys.stdlib_module_names, *(module.name for module in pkgutil.iter_modules())}
    assert names >= {"games", "tournaments", "csv", "uvicorn"}
    for name in names:
        (installation.folder / f"{name}.py").write_text("open(__file__ + '.ran', 'w').close()")

    token = installation.run("token", "organiser")
    assert [path.name for path in installation.folder.glob("*.ran")] == []
    server = installation.serve()
    server.token = token.stdout.strip()
    board = server.started("single-elimination", [{"name": name, "kind": "bank"} for name in "ab"])
    assert len(server.finished_board(board["slug"])["placings"]) == 2
    assert [path.name for path in installation.folder.glob("*.ran")] == []
