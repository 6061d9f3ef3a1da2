"""Seeded events that between them need people's results, simulations, pairings and bots' moves."""

import json

from tests.support.cup import story
from tests.support.installation import eventually
from tests.support.requests import result


def entrants(count, kind):
    return [{"name": f"{kind} {number}", "kind": kind} for number in range(count)]


def health(server):
    status, body = server.fetch("/healthz")
    return status, json.loads(body)


def matches_of(board):
    return [match for stage in board["stages"] for match in stage["matches"]]


class Evening:
    def __init__(self, stack):
        self._stack, self.answered = stack, {}
        field = entrants(3, "human") + entrants(5, "bank")
        self.cup = self._start("double-elimination", field)
        self.slugs = [self.cup]

    def _start(self, format_name, field, **options):
        server = self._stack.servers[0]
        return server.started(format_name, field, options=options, random_seed="evening")["slug"]

    def start_side_events(self):
        """Only workers play these."""
        self.slugs += [
            self._start("swiss", entrants(8, "bank")),
            self._start("single-elimination", entrants(4, "bot"), game="wizards-cup", mode="online"),
        ]

    def board(self, server):
        status, board = server.api("GET", f"events/{self.cup}/board/")
        assert status == 200, board
        return board

    def peoples_matches(self, server):
        return [
            match
            for match in matches_of(self.board(server))
            if match["status"] == "ready" and any(side["name"].startswith("human") for side in match["sides"])
        ]

    def enter(self, server, match):
        scores = [match["round"] + 1, 1]
        status, answer = server.api("PUT", f"matches/{match['id']}/result/", result(match, *scores))
        if status == 200:
            self.answered[match["id"]] = scores
        return status, answer

    def enter_next(self, server):
        status, answer = self.enter(server, eventually(lambda: self.peoples_matches(server))[0])
        assert status == 200, answer

    def shows_every_answered_result(self, server):
        shown = {
            one["id"]: [side["score"] for side in one["sides"]] for one in matches_of(self.board(server))
        }
        return all(shown[match] == scores for match, scores in self.answered.items())

    def play_out(self):
        """Each event's story, with its counts of results and moves, which a repeated job would raise."""
        server = self._stack.servers[-1]

        def finished():
            for match in self.peoples_matches(server):
                assert self.enter(server, match)[0] == 200
            return self.board(server)["status"] == "finished"

        eventually(finished)
        return [(story(server.finished_board(slug)), self._rows_of(slug)) for slug in self.slugs]

    def _rows_of(self, slug):
        counts = """
            SELECT
                (SELECT count(*) FROM tournaments_result r JOIN tournaments_match m ON m.id = r.match_id
                 WHERE m.event_id = e.id),
                (SELECT count(*) FROM tournaments_move m JOIN tournaments_play p ON p.id = m.play_id
                 WHERE p.event_id = e.id)
            FROM tournaments_event e WHERE slug = %s
        """
        return self._stack.database.query(counts, slug)
