import atexit
import gc
import io
import os
import signal
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility, get_commands, load_command_class
from django.db import OperationalError
from django.utils.translation import gettext as _


class _Cupboard(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """Django's would bury Cupboard's own commands among fifty others."""
        if self.settings_exception:
            raise self.settings_exception
        if commands_only:
            return super().main_help_text(commands_only)
        own = sorted(name for name, app in get_commands().items() if app == "tournaments")
        width = max(map(len, own)) + 2
        lines = [f"  {name:{width}}{load_command_class('tournaments', name).help}" for name in own]
        more = _(
            "For one command's options: cupboard help COMMAND. For Django's too: cupboard help --commands"
        )
        return "\n".join([_("Usage: cupboard COMMAND"), "", *lines, "", more])


def main() -> None:
    # What the imports build is never garbage, and searching it took a third of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Another Django project's variable, left in the shell, must not redirect this command.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # names may be in any script, whatever the locale
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"{version('cupboard-tournaments')}\n")
        return
    try:
        _Cupboard(["cupboard", *sys.argv[1:]]).execute()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:  # Django's own commands set up no database
        sys.exit(_("The database can't be used: %s") % error)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
