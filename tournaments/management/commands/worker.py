from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from tournaments.management.base import CupboardCommand
from tournaments.management.worker import run_worker


class Command(CupboardCommand):
    help = _("Run a Celery worker for REDIS_URL.")

    def handle(self, **_options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("REDIS_URL is not set. Without it, `cupboard serve` runs a worker itself."))
        run_worker()
