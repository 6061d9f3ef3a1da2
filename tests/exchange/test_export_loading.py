"""An export is checked without the installation's database, and then stored in bulk, all or nothing."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.errors import BadInput
from tests.support.cup import Cup
from tests.support.files import source
from tournaments.exchange.event_export.writing import export_event
from tournaments.exchange.loading import Load, prepare_load
from tournaments.models import Event, Match
from tournaments.services.actors import COMMAND_LINE

pytestmark = pytest.mark.django_db


def round_robin(size):
    return export_event(Cup.started("round-robin", size).play("1 1-0 2").id)


def test_damage_that_shows_only_on_reading_it_back_is_found_without_a_query(django_assert_num_queries):
    damaged = round_robin(2).replace(b'"kind":"round-robin"', b'"kind":"darts"')
    with django_assert_num_queries(0), pytest.raises(BadInput, match=r"in the event as a whole.*darts"):
        prepare_load(Load(source(damaged)), by=COMMAND_LINE)
    assert Event.objects.count() == 1


def test_a_larger_one_is_stored_with_no_more_queries_and_is_not_read_back():
    counts = []
    for size in (3, 12):
        store = prepare_load(Load(source(round_robin(size))), by=COMMAND_LINE)
        with CaptureQueriesContext(connection) as queries:
            event = store()
        assert not [one for one in queries if one["sql"].startswith("SELECT") and "_side" in one["sql"]]
        assert event.matches.count() == size * (size - 1) // 2
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_load_that_is_stopped_half_way_leaves_nothing():
    def stop_once_matches_are_in(done, total):
        if Match.objects.count() > 3:
            raise KeyboardInterrupt

    store = prepare_load(Load(source(round_robin(3))), by=COMMAND_LINE, progress=stop_once_matches_are_in)
    with pytest.raises(KeyboardInterrupt):
        store()
    assert (Event.objects.count(), Match.objects.count()) == (1, 3)
