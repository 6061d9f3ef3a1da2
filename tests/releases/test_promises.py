"""What worked with a release still works, and what it stored still opens."""

import json

import pytest

from games.core.registry import all_games
from games.core.sitting import Sitting
from tests.support.cup import Cup
from tests.support.every_event import play_on
from tests.support.files import load
from tests.support.releases import FOLDER, RELEASES, public_names, stored_json
from tournaments.exchange.backups import restore_backup
from tournaments.hosts.catalogue import host_of
from tournaments.models import Event, Participant, Play
from tournaments.store.plays import read_play

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


def fields_of(value, path=""):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield f"{path}.{name}"
            yield from fields_of(inner, f"{path}.{name}")
    elif isinstance(value, list):
        for inner in value:
            yield from fields_of(inner, path)


def state_of_play(board):
    """Without ids, which a load changes, or wording, which a release may."""
    stages = board["stages"]
    matches = [match for stage in stages for match in stage["matches"]]
    rows = [row for stage in stages for group in stage["groups"] for row in group["standings"]]
    return {
        "status": board["status"],
        "entrants": [(one["name"], one["kind"], one["withdrawn"]) for one in board["entrants"]],
        "matches": [(match["status"], match["table"], match["starts_at"]) for match in matches],
        "sides": [[(side["name"], side["score"]) for side in match["sides"]] for match in matches],
        "tables": [(row["rank"], row["name"], row["points"]) for row in rows],
        "placings": [(row["rank"], row["name"]) for row in board["placings"]],
    }


def test_every_route_page_flag_and_option_is_still_there(release):
    promised = set((FOLDER / release / "names.txt").read_text().splitlines())
    assert {"route GET /api/v1/events/*/board/", "command serve --port"} < promised
    assert promised - public_names() == set()


@pytest.mark.exhaustive
def test_its_exports_load_and_play_on(release):
    boards = stored_json(release, "boards.zip")
    for name, exported in stored_json(release, "exports.zip").items():
        cup = load(json.dumps(exported))
        assert state_of_play(cup.board) == state_of_play(boards[name]), name
        play_on(cup.id, 1)


@pytest.fixture(scope="class")
def _restored(release, class_db):
    restore_backup(FOLDER / release / "backup.zip", overwrite=False)


@pytest.mark.usefixtures("_restored")
@pytest.mark.sweep
class TestItsBackup:
    @pytest.mark.usefixtures("hasty_wizards")
    def test_it_restores_and_plays_on(self, release, client):
        for then in stored_json(release, "boards.zip").values():
            cup = Cup(Event.objects.get(slug=then["slug"]))
            assert state_of_play(cup.board) == state_of_play(then)
            assert set(fields_of(then)) - set(fields_of(cup.board)) == set()
            play_on(cup.id, 1)
        [division] = client.get("/api/v1/leagues/club/").json()["seasons"][0]["divisions"]
        assert sorted(row["name"] for row in division["standings"]) == ["a", "b", "c"]

    def test_its_games_replay_move_by_move_and_their_pages_open(self, client):
        assert {play.game for play in Play.objects.all()} == set(all_games())
        for row in Play.objects.all():
            stored, game = read_play(row.event, pk=row.pk).sitting, all_games()[row.game]
            options, pack = game.options_type(**row.options), host_of(row.event).pack
            again = Sitting.begin(game, options, pack, stored.names, stored.seed)
            for move in row.moves.all()[1:]:
                again.move(move.seat, again.listed(move.seat, move.action))
            for seat in range(len(stored.names)):
                assert again.actions(seat) == stored.actions(seat)
            assert [one.sides for one in game.results(again.state)] == [
                one.sides for one in game.results(stored.state)
            ]
            steps = f"matches/{row.match.number}/moves/" if row.match else "moves/"
            assert client.get(f"/events/{row.event.slug}/{steps}?step=-1").status_code == 200
        for person in Participant.objects.exclude(key=None).exclude(event__pack=None):
            for address in (person.get_absolute_url(), f"/events/{person.event.slug}/display/"):
                assert client.get(address).status_code == 200
