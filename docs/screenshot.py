"""Draws screenshot.png from a throwaway installation. Run it with `make screenshot`."""

import shutil
import sys
import tempfile
from base64 import b64encode
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.installation import Installation, Server

_PLAYERS = ["Ada", "Bashir", "Chloé", "Dmitri", "Esi", "Farah", "Gus", "Hana"]
_SCORES = [(3, 1), (1, 2), (2, 0), (4, 2), (2, 1)]
_FRAME = "border:1px solid #98a69e;border-radius:12px"


def _half_played_cup(server: Server) -> str:
    board = server.started("single-elimination", [{"name": name} for name in _PLAYERS], name="Winter Cup")
    event = f"events/{board['slug']}/"
    day = {"tables": 4, "starts_at": datetime.now(UTC).isoformat(), "match_minutes": 30, "rest_minutes": 5}
    _write(server, "POST", f"{event}timetable/", day)
    for position, scores in enumerate(_SCORES):
        match = server.api("GET", f"{event}board/")[1]["stages"][0]["matches"][position]
        result = {"version": match["version"], "sides": [{"score": score} for score in scores]}
        _write(server, "PUT", f"matches/{match['id']}/result/", result)
    return f"{server.url}/{event}?q=Bashir"


def _write(server: Server, method: str, route: str, body: object) -> None:
    status, answer = server.api(method, route, body)
    if status != 200:
        sys.exit(f"{method} {route} was refused: {answer}")


def _picture(browser: Browser, url: str, width: int, *, dark: bool) -> str:
    page = browser.new_page(
        viewport={"width": width, "height": 600}, color_scheme="dark" if dark else "light"
    )
    page.goto(url)
    return f'<img style="{_FRAME}" src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">'


def main() -> None:
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        sys.exit("Chromium is not on PATH.")
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)) as installation,
        sync_playwright() as playwright,
    ):
        server = installation.serve()
        server.token = installation.output("token", "organiser")
        url, browser = _half_played_cup(server), playwright.chromium.launch(executable_path=program)
        pictures = _picture(browser, f"{url}#bracket", 780, dark=False) + _picture(
            browser, url, 360, dark=True
        )
        sheet = browser.new_page(viewport={"width": 1160, "height": 602})
        sheet.set_content(f'<body style="display:flex;gap:16px;margin:0">{pictures}')
        sheet.screenshot(path=Path(__file__).with_suffix(".png"), omit_background=True)


if __name__ == "__main__":
    main()
