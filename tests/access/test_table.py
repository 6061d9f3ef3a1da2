from collections import defaultdict

from django.urls import URLResolver, get_resolver, resolve

from tests.access.table import TABLE
from tests.access.world import fill


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def test_the_table_has_every_route():
    anything = defaultdict(lambda: "1")
    assert {resolve(fill(row.address, anything)).route for row in TABLE} == set(routes())
