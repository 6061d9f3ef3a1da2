import atexit
import gc
import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # What the imports build is never garbage, and searching it took a third of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Another Django project's variable, left in the shell, must not redirect this command.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # names may be in any script, whatever the locale
    try:
        execute_from_command_line(["cupboard", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
