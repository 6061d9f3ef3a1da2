import os
import pkgutil
import sys
from typing import Any

from celery import Celery
from django.conf import settings

# Another project's CELERY_BROKER_URL, left in the shell, would outrank the settings.
for _name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_name]


class _App(Celery):
    def __reduce__(self) -> tuple[Any, ...]:
        """Have a pool's new process import this module, where Celery would build a copy of the app."""
        return pkgutil.resolve_name, (f"{__name__}:app",)


# Celery puts the working folder first on the path, where a user's games.py would be taken for ours.
_import_path = sys.path.copy()
app = _App("cupboard")
sys.path[:] = _import_path
app.config_from_object(settings, namespace="CELERY")
app.conf.update(
    broker_channel_error_retry=True,  # or a worker exits when Redis is full or read-only
    worker_cancel_long_running_tasks_on_connection_loss=True,  # none is affected; it stops a warning
    CELERY_DB_REUSE_MAX=1000,  # jobs on one database connection; by default each opens its own
)
app.autodiscover_tasks(["tournaments"])
app.set_default()  # requests are served on threads of their own, which would otherwise see no app
