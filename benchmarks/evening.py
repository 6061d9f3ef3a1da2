"""An event in mid-play on a real server, with a desk to enter results and a crowd to follow them."""

import json
import random
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from benchmarks.processes import SET_UPS, Installation, Server
from tournaments.management.sockets import allow_many_files

PAGE, BOARD, STREAM = "/events/cup/", "/api/v1/events/cup/board/", "/api/v1/events/cup/stream/"
_EVENTS = {"double-elimination": (128, 1), "swiss": (256, 3)}  # the entrants, and the rounds already played
_SYLLABLES = ["".join(pair) for pair in product("bdfghklmnprstvwz", "aeiou")]
_SIGN_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.get(username="organiser"))
print(client.session.session_key)
"""
_CSRF = "a" * 32


@dataclass
class Timings:
    """In seconds and bytes, one for each result."""

    saves: list[float] = field(default_factory=list)
    redraws: list[float] = field(default_factory=list)
    until_current: list[float] = field(default_factory=list)
    mean_bytes: list[float] = field(default_factory=list)
    most_bytes: list[int] = field(default_factory=list)


class Evening:
    def __init__(self, installation: Installation, format_name: str) -> None:
        size, played = _EVENTS[format_name]
        self.installation, self.server, self._chance = installation, installation.serve(), random.Random(1)
        if installation.env["REDIS_URL"]:
            installation.worker()
        self.names = [self._made_up_name(number) for number in range(size)]
        entrants = [{"name": name} for name in self.names]
        self.server.api("POST", "events/", {"name": "Cup", "format": format_name, "entrants": entrants})
        self.server.api("POST", "events/cup/start/")
        self._session = installation.run("shell", "-v", "0", "--command", _SIGN_IN)
        for number in range(1, played + 1):
            for match in self.ready():
                sides = [{"score": score} for score in self._chance.sample(range(4), 2)]
                self.server.api(
                    "PUT", f"matches/{match['id']}/result/", {"version": match["version"], "sides": sides}
                )
            if format_name == "swiss":
                self.server.api("POST", "events/cup/rounds/", {"round": number + 1})

    def _made_up_name(self, number: int) -> str:
        """As long as real names, and no easier to compress."""
        first, last = ("".join(self._chance.choices(_SYLLABLES, k=length)) for length in (3, 3))
        return f"{first} {last}{_SYLLABLES[number % len(_SYLLABLES)]}".title()

    def ready(self) -> list[Any]:
        board = json.loads(self.server.api("GET", "events/cup/board/"))
        self.version = board["version"]
        return [
            match for stage in board["stages"] for match in stage["matches"] if match["status"] == "ready"
        ]

    def save(self, match: Any) -> float:
        """Enter a result as desk.js does, and return the seconds that it took."""
        scores = self._chance.sample(range(4), 2)
        typed = {"version": match["version"], "home_score": scores[0], "away_score": scores[1]}
        body = urlencode(typed | {"csrfmiddlewaretoken": _CSRF})
        headers = {"Accept": "application/json", "Content-Type": "application/x-www-form-urlencoded"}
        return self._at_the_desk("POST", f"matches/{match['id']}/", body, headers)

    def redraw(self) -> float:
        return self._at_the_desk("GET", "desk/", None, {"Cupboard-Part": "desk", "Accept-Encoding": "gzip"})

    def _at_the_desk(self, method: str, route: str, body: str | None, headers: dict[str, str]) -> float:
        connection = HTTPConnection("127.0.0.1", self.server.port, timeout=120)
        connection.connect()
        cookies, began = {"Cookie": f"sessionid={self._session}; csrftoken={_CSRF}"}, time.monotonic()
        connection.request(method, f"/admin/tournaments/event/1/{route}", body, headers | cookies)
        content = (answer := connection.getresponse()).read()
        took = time.monotonic() - began
        connection.close()
        assert answer.status == 200, content
        return took

    def play(self, results: int, *, every: float, crowd: Server | None = None) -> Timings:
        timings, matches, sent_at = Timings(), self.ready()[:results], {}
        assert len(matches) == results
        self.redraw()
        for version, match in enumerate(matches, self.version + 1):
            time.sleep(every - time.monotonic() % every)
            sent_at[version] = time.monotonic()
            timings.saves.append(self.save(match))
            timings.redraws.append(self.redraw())
        while crowd and sent_at:
            version, moment, mean_bytes, most_bytes = json.loads(crowd.line_with(r"^(\[.*)"))
            timings.until_current.append(moment - sent_at.pop(version))
            timings.mean_bytes.append(mean_bytes)
            timings.most_bytes.append(most_bytes)
        return timings

    @contextmanager
    def followed_by(self, devices: Sequence[tuple[str, str, str]]) -> Iterator[Server]:
        """Each is a kind from phones.py, its page and its stream."""
        (listed := self.installation.folder / "devices.json").write_text(json.dumps(devices))
        script = Path(__file__).with_name("phones.py")
        crowd = Server(self.installation.start(sys.executable, script, str(self.server.port), listed))
        try:
            crowd.line_with(r"^(\[.*)")  # all have opened their pages
            yield crowd
        finally:
            crowd.process.kill()
            crowd.process.wait()


def evenings(set_ups: Mapping[str, bool] = SET_UPS) -> Iterator[tuple[str, Evening]]:
    """Yield each event in each set-up, with a name for the pair."""
    allow_many_files()
    for (set_up, shared), (format_name, (size, _played)) in product(set_ups.items(), _EVENTS.items()):
        with Installation(shared=shared) as installation:
            yield f"{format_name} of {size}, {set_up}", Evening(installation, format_name)
