import pytest

from tests.access.world import World, undone


@pytest.fixture(scope="package")
def private_world(django_db_setup, django_db_blocker):
    """Built once for this folder, inside a transaction that is never committed."""
    with django_db_blocker.unblock(), undone():
        yield World("private")


@pytest.fixture(autouse=True)
def _with_mail(settings):
    """Some routes exist only where there is mail. It is stored, and no worker runs to send it."""
    settings.CUPBOARD_SENDS_MAIL = True
