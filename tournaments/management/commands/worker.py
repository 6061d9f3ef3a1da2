import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils.translation import gettext as _

from tournaments.management.base import CupboardCommand
from tournaments.management.worker import run_worker


class Command(CupboardCommand):
    help = _("Run a Celery worker for REDIS_URL.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=int,
            default=2,  # so that one is free for matches during a forecast
            metavar="N",
            help=_("How many jobs to run at once, each in a process of its own. By default 2."),
        )
        parser.add_argument(
            "--heartbeat",
            type=Path,
            metavar="FILE",
            help=_("For a health check: touch this file every few seconds while able to take jobs."),
        )

    def handle(self, *, concurrency: int, heartbeat: Path | None, **_options: Any) -> None:
        if concurrency < 1:
            raise CommandError(_("--concurrency must be 1 or more."))
        if not settings.REDIS_URL:
            raise CommandError(_("REDIS_URL is not set. Without it, `cupboard serve` runs a worker itself."))
        if heartbeat:
            _create_stale(heartbeat)
        if status := run_worker(concurrency, heartbeat):
            raise CommandError(_("The worker stopped on an error."), returncode=status)


def _create_stale(path: Path) -> None:
    try:
        path.touch()
        os.utime(path, (0, 0))
    except OSError as error:
        message = _("%(path)s can't be written: %(cause)s.")
        raise CommandError(message % {"path": path, "cause": error.strerror}) from error
