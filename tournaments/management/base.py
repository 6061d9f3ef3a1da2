"""What every Cupboard command shares: a ready database, and refusals without tracebacks."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from common.errors import Refusal
from tournaments.exchange.side_databases import reading_a_migrated_copy
from tournaments.management.database import (
    database_name,
    explaining_database_faults,
    find_database,
    is_behind,
    prepare_database,
)
from tournaments.models import Event


class PlainCommand(BaseCommand):
    """A refusal is one line, and exits with 1."""

    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if parser.called_from_command_line:
            parser.error = partial(_refuse_usage, parser)  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        try:  # with --traceback, Django raises a refusal instead of printing it after its class's name
            super().run_from_argv([*argv[:2], "--traceback", *argv[2:]])
        except CommandError as refusal:
            self.stderr.write(f"{argv[0]} {argv[1]}: {refusal}")
            sys.exit(refusal.returncode)


class CupboardCommand(PlainCommand):
    requires_system_checks = []  # they import every route, and take longer than most commands

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with self.database():
                return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal

    @contextmanager
    def database(self) -> Iterator[None]:
        """Have the database ready for as long as the command runs."""
        prepare_database(self.tell)
        yield

    def tell(self, text: str) -> None:
        """On standard error, which leaves standard output to scripts."""
        self.stderr.write(text, str)


class ReadingCommand(CupboardCommand):
    """A command that creates and changes nothing in the installation, even one from an older release."""

    @contextmanager
    def database(self) -> Iterator[None]:
        is_older = is_behind(find_database())
        with explaining_database_faults(), reading_a_migrated_copy() if is_older else nullcontext():
            yield


class AskingCommand(CupboardCommand):
    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except EOFError as error:
            raise CommandError(_("The input ended before an answer. Nothing was changed.")) from error


def _refuse_usage(parser: CommandParser, message: str) -> NoReturn:
    """Exits with 1 like any other refusal, where argparse would exit with 2."""
    sys.exit(f"{parser.format_usage()}{parser.prog}: {message}")


def event_with(slug: str) -> Event:
    for event in Event.objects.filter(slug=slug) if slug.isascii() else ():
        return event
    message = _("There is no event with the slug %(slug)r in %(database)s")
    raise CommandError(message % {"slug": slug, "database": database_name()})


def add_format_options(parser: CommandParser) -> None:
    parser.add_argument(
        "--option",
        action="append",
        type=_key_and_value,
        default=[],
        metavar="K=V",
        help=_("An option of the format. V is read as JSON where it parses, else as text."),
    )


def key_and_text(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(_("%r should be a name, an equals sign and a value.") % text)
    return key, value


def _key_and_value(text: str) -> tuple[str, Any]:
    key, value = key_and_text(text)
    try:
        return key, json.loads(value)
    except (ValueError, RecursionError):
        return key, value
