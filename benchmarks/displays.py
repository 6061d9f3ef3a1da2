"""Boards and streams over loopback, against a bare ASGI app on the same server."""

import json
import os
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import psycopg

from benchmarks.measuring import Finding
from benchmarks.processes import SECONDS_OF_LOAD, SET_UPS, Installation, Server
from tournaments.management.sockets import allow_many_files

_STREAMS, _TURNS = 5000, 7
_BOARD, _STREAM = "/api/v1/events/cup/board/", "/api/v1/events/cup/stream/"


def _cup_and_its_baseline(installation: Installation, server: Server) -> tuple[list[Any], Server]:
    entrants = [{"name": f"Player {number}"} for number in range(64)]
    server.api("POST", "events/", {"name": "Cup", "format": "single-elimination", "entrants": entrants})
    board = server.api("POST", "events/cup/start/")
    (path := installation.folder / "board.json").write_bytes(board)
    return json.loads(board)["stages"][0]["matches"], installation.serve("bare.py", path)


def board_reads() -> Iterator[Finding]:
    for name, shared in SET_UPS.items():
        with Installation(shared=shared) as installation:
            _matches, bare = _cup_and_its_baseline(installation, server := installation.serve())
            server.requests_a_second(_BOARD)
            before, began = server.counts(), time.perf_counter()
            rates = [
                (server.requests_a_second(_BOARD), bare.requests_a_second(_BOARD)) for _ in range(_TURNS)
            ]
            queries, seconds = (server.counts() - before)["queries"], time.perf_counter() - began
        own, baseline = map(median, zip(*rates, strict=True))
        work, requests = f"Board of 64 entrants, {name}", sum(rate for rate, _ in rates) * SECONDS_OF_LOAD
        yield Finding(
            work, f"{own / baseline:.0%} ({own:,.0f} a second, {baseline:,.0f})", "70%", own >= 0.7 * baseline
        )
        measured = f"{queries} queries in {seconds:.0f} s, for {requests:,.0f} requests"
        yield Finding(work, measured, "none per request", queries < requests / 100)


class _Crowd(ExitStack):
    """Many connections, read as cheaply as Python can."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._selector = self.enter_context(selectors.DefaultSelector())
        self._sockets = [
            self.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            for _ in range(_STREAMS)
        ]
        for one in self._sockets:
            self._selector.register(one, selectors.EVENT_READ)

    def ask(self, path: str) -> None:
        for one in self._sockets:
            one.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode())

    def wait_for(self, mark: bytes) -> None:
        waiting, deadline = {one.fileno() for one in self._sockets}, time.monotonic() + 120
        while waiting:
            assert time.monotonic() < deadline, f"{len(waiting)} never got {mark!r}"
            for key, _events in self._selector.select(1):
                if mark in os.read(key.fd, 2**16):
                    waiting.discard(key.fd)


def _broadcast(writer: Server, crowd: _Crowd, match: Any) -> float:
    """From sending the result until the last stream has heard of it."""
    time.sleep(3)  # for the last result's forecast
    result = {"version": match["version"], "sides": [{"score": 1}, {"score": 0}]}
    began = time.perf_counter()
    request = writer.begin("PUT", f"matches/{match['id']}/result/", result)
    crowd.wait_for(b"data:")
    took = time.perf_counter() - began
    assert request.getresponse().status == 200
    return took


def _database_connections(installation: Installation, server: Server) -> int:
    if url := installation.env["DATABASE_URL"]:
        with psycopg.connect(url) as database:
            others = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"
            return int(database.execute(others).fetchall()[0][0])
    files = (path.resolve().name for path in Path(f"/proc/{server.process.pid}/fd").iterdir())
    return sum(name == "cupboard.sqlite3" for name in files)


def streams() -> Iterator[Finding]:
    allow_many_files()
    for name, shared in SET_UPS.items():
        with Installation(shared=shared) as installation:
            yield from _streams_on(installation, f"{_STREAMS:,} streams, {name}", from_another_process=shared)


def _streams_on(installation: Installation, work: str, *, from_another_process: bool) -> Iterator[Finding]:
    server = installation.serve()
    writer = installation.serve() if from_another_process else server
    matches, bare = _cup_and_its_baseline(installation, writer)
    server.api("GET", "events/cup/board/")
    time.sleep(3)  # for the first forecast
    memory = server.status("VmRSS")
    crowd, bare_crowd = (installation.enter_context(_Crowd(one)) for one in (server, bare))
    for one in (crowd, bare_crowd):
        one.ask(_STREAM)
        one.wait_for(b"data:")
    times = [(_broadcast(writer, crowd, m), _broadcast(bare, bare_crowd, m)) for m in matches[:_TURNS]]
    own, baseline = map(median, zip(*times, strict=True))
    measured = f"{own / baseline:.2f} times a bare broadcast ({own * 1000:.0f} ms, {baseline * 1000:.0f} ms)"
    yield Finding(work, measured, "at most 2", own <= 2 * baseline)
    added = (server.status("VmRSS") - memory) / 1024
    yield Finding(work, f"{added:.0f} MB added", "under 100 MB", added < 100)
    threads, connections = server.status("Threads"), _database_connections(installation, server)
    measured = f"{threads} threads and {connections} database connections"
    yield Finding(work, measured, "none per stream", threads + connections < _STREAMS / 100)

    bare_crowd.close()
    _broadcast(writer, crowd, matches[_TURNS])
    before, fetchers = server.counts(), installation.enter_context(_Crowd(server))
    began = time.perf_counter()
    fetchers.ask(_BOARD)
    fetchers.wait_for(b"content-encoding: gzip")
    took, counts = time.perf_counter() - began, server.counts() - before
    measured = f"all fetch it in {took:.2f} s: built {counts['builds']}, compressed {counts['compressions']}"
    yield Finding(work, measured, "once each", (counts["builds"], counts["compressions"]) == (1, 1))
