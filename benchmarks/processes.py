"""A throwaway installation, run as real processes on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
import uuid
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg
import redis

SET_UPS = {"embedded": False, "PostgreSQL and Redis": True}
SECONDS_OF_LOAD = 2
_SERVERS = Path(__file__).parent / "servers"
_CUPBOARD = Path(sys.executable).with_name("cupboard")


@dataclass
class Server:
    process: subprocess.Popen[str]
    port: int = 0
    token: str = ""

    def line_with(self, pattern: str) -> str:
        assert self.process.stdout
        return next(found[1] for line in self.process.stdout if (found := re.search(pattern, line)))

    def counts(self) -> Counter[str]:
        self.process.send_signal(signal.SIGUSR1)
        return Counter(json.loads(self.line_with("^counts (.*)")))

    def status(self, name: str) -> int:
        """A figure of the process's, from Linux."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))

    def requests_a_second(self, path: str, *headers: str) -> float:
        command = ["wrk", "-t1", "-c32", f"-d{SECONDS_OF_LOAD}s", f"http://127.0.0.1:{self.port}{path}"]
        command += [part for header in headers for part in ("-H", header)]
        report = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
        assert "Non-2xx" not in report, report
        return float(re.findall(r"Requests/sec: +([0-9.]+)", report)[0])

    def begin(self, method: str, route: str, body: object = None) -> HTTPConnection:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.token}"}
        connection.request(method, f"/api/v1/{route}", None if body is None else json.dumps(body), headers)
        return connection

    def api(self, method: str, route: str, body: object = None) -> bytes:
        answer = self.begin(method, route, body).getresponse()
        assert answer.status < 300, answer.read()
        return answer.read()


class Installation(ExitStack):
    """With `shared`, on the PostgreSQL and Redis that `.ci/with-services` provides."""

    def __init__(self, *, shared: bool) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(TemporaryDirectory(prefix="cupboard-bench-")))
        self.env = os.environ | {"CUPBOARD_HOME": str(self.folder), "DATABASE_URL": "", "REDIS_URL": ""}
        if shared:
            url, name = os.environ["CUPBOARD_TEST_DATABASE_URL"], f"bench_{uuid.uuid4().hex}"
            with psycopg.connect(url, autocommit=True) as server:
                server.execute(f"CREATE DATABASE {name}")
            self.env["DATABASE_URL"] = f"{url.rpartition('/')[0]}/{name}"
            self.env["REDIS_URL"] = os.environ["CUPBOARD_TEST_REDIS_URL"]
            redis.Redis.from_url(self.env["REDIS_URL"]).flushdb()
        self.token = self.run("token", "organiser")

    def run(self, *arguments: str) -> str:
        done = subprocess.run(
            [_CUPBOARD, *arguments], env=self.env, capture_output=True, text=True, check=True
        )
        return done.stdout.strip()

    def start(self, *command: Any) -> subprocess.Popen[str]:
        process = self.enter_context(
            subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True)
        )
        self.callback(process.kill)
        return process

    def worker(self, *arguments: str) -> subprocess.Popen[str]:
        return self.start(_CUPBOARD, "worker", *arguments)

    def serve(self, script: str = "counted.py", *arguments: Any) -> Server:
        server = Server(self.start(sys.executable, _SERVERS / script, *arguments), token=self.token)
        server.port = int(server.line_with(r"127\.0\.0\.1:(\d+)"))
        return server
