"""What each release promised: its public names, and data as its users stored it."""

import json
import re
import zipfile
from pathlib import Path

from django.core.management import BaseCommand, get_commands, load_command_class
from drf_spectacular.generators import SchemaGenerator

from tournaments.hosts.catalogue import FORMATS
from tournaments.pages.urls import urlpatterns as pages

FOLDER = Path(__file__).parent.parent / "releases"
RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/names.txt"))


def public_names():
    routes = SchemaGenerator().get_schema(public=True)["paths"]
    names = {f"route {method.upper()} {path}" for path, methods in routes.items() for method in methods}
    names |= {f"page /{page.pattern}" for page in pages}
    names |= {f"option {name} {option}" for name, one in FORMATS.items() for option in one.option_fields}
    for name in (name for name, app in get_commands().items() if app == "tournaments"):
        own_flags = flags_of(load_command_class("tournaments", name)) - flags_of(BaseCommand())
        names |= {f"command {name}", *(f"command {name} {flag}" for flag in own_flags)}
    return {re.sub(r"<.*?>|\{.*?\}", "*", name) for name in names}  # a placeholder's name is not public


def flags_of(command):
    return {flag for action in command.create_parser("", "")._actions for flag in action.option_strings}


def stored_json(release, archive):
    with zipfile.ZipFile(FOLDER / release / archive) as opened:
        return {Path(name).stem: json.loads(opened.read(name)) for name in opened.namelist()}
