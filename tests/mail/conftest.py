import pytest

from tests.admin.desk import bare_admin  # noqa: F401
from tests.support.smtp import MailServer


@pytest.fixture
def with_mail(db, settings):
    """Mail is stored, and no test of it needs a server."""
    settings.CUPBOARD_SENDS_MAIL = True


@pytest.fixture
def smtp(db, settings):
    with MailServer() as server:
        yield server.use(settings)
