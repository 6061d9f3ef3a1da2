import pytest
from django.core.management import CommandError

from tournaments.management import base
from tournaments.management.commands import worker


def test_a_worker_that_stops_on_an_error_exits_with_celerys_status(monkeypatch, settings, capsys):
    settings.REDIS_URL = "redis://127.0.0.1:1/0"  # never reached
    monkeypatch.setattr(base, "prepare_database", lambda report: None)
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)  # other tests share them
    monkeypatch.setattr(worker, "run_worker", lambda concurrency, heartbeat: 69)
    with pytest.raises(SystemExit) as stopped:
        worker.Command().run_from_argv(["cupboard", "worker"])
    assert stopped.value.code == 69
    assert capsys.readouterr().err == "cupboard worker: The worker stopped on an error.\n"


@pytest.mark.parametrize("concurrency", [0, -1])
def test_a_worker_needs_at_least_one_process(concurrency):
    with pytest.raises(CommandError, match="1 or more"):
        worker.Command().handle(concurrency=concurrency, heartbeat=None)
