import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tournaments.models import User


@pytest.mark.django_db
def test_a_database_from_a_later_release_is_left_alone():
    MigrationRecorder(connection).record_applied("tournaments", "9999_yet_to_be_written")
    with pytest.raises(CommandError, match="later release"):
        call_command("token", "newcomer")
    assert not User.objects.exists()
