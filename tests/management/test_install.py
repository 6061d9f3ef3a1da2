import re
import subprocess
import sys

import pytest

from tests.support.installation import Installation
from tests.support.shared import ROOT

pytestmark = pytest.mark.install


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", *arguments, "--quiet"], check=True, timeout=900)


def built_wheel(folder):
    pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", [built_wheel, lambda folder: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_installed_elsewhere_it_serves_styled_pages_and_the_admin(tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    options = ["--no-compile", "--constraint", ROOT / "constraints.txt"]  # most modules are never imported
    pip(tmp_path / "venv/bin/python", "install", *options, source(tmp_path))
    with Installation(tmp_path, program=tmp_path / "venv/bin/cupboard") as installation:
        server = installation.serve("--demo")
        for path in ("/", "/events/demo-world-cup-simulated/", "/admin/login/", "/api/v1/docs/"):
            status, page = server.fetch(path)
            assets = re.findall(r'"(/static/[^"]+)"', page.decode())
            assert status == 200
            assert any(asset.endswith(".css") for asset in assets)
            assert {server.fetch(asset)[0] for asset in assets} == {200}
