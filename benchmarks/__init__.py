"""Speed targets, each a ratio against a baseline measured in the same run. Importing this sets Django up."""

import atexit
import os
import shutil
import tempfile

import django

# Always a throwaway SQLite database, never the data of whoever runs this.
_home = tempfile.mkdtemp(prefix="cupboard-bench-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ.update(
    CUPBOARD_HOME=_home, DATABASE_URL="", REDIS_URL="", DJANGO_SETTINGS_MODULE="config.settings"
)
django.setup()
