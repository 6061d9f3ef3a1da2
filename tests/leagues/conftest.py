import pytest
from django.test import Client

from tests.admin.desk import bare_admin, desk  # noqa: F401
from tournaments.services.accounts import issue_token, organiser_named


@pytest.fixture(scope="class")
def class_api(class_db):
    """The owner's client, for a league that a class of tests builds once."""
    return Client(headers={"Authorization": f"Bearer {issue_token(organiser_named('owner'))}"})
