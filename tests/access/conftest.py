import pytest

from tests.access.world import World, undone


@pytest.fixture(scope="module")
def private_world(django_db_setup, django_db_blocker):
    """Built once for a module, inside a transaction that is never committed."""
    with django_db_blocker.unblock(), undone():
        yield World("private")
