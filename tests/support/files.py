"""Makes files in memory, and loads them."""

import io
import re

import openpyxl

from tests.support.cup import Cup
from tournaments.exchange.loading import Load, load_event
from tournaments.exchange.reading.source import Source
from tournaments.services.actors import COMMAND_LINE


def source(content, field="file"):
    """From bytes, text or a list of lines."""
    text = "\n".join(content) if isinstance(content, list) else content
    return Source(field, "Loaded.csv", text if isinstance(text, bytes) else text.encode())


def load(content, format_name="", entrants=None, **options):
    wanted = Load(source(content), entrants and source(entrants, "entrants"), format_name, options)
    cup = Cup(load_event(wanted, by=COMMAND_LINE, owner_name="loader"))
    cup.notices = wanted.notices
    return cup


def workbook(*sheets, merged=()):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    for area in merged:
        sheet.merge_cells(area)
    book.save(content)
    return content.getvalue()


def with_ids_replaced(text, new_ids):
    return re.sub(r"\b\d{10}\b", lambda found: str(new_ids.get(int(found[0]), found[0])), text)
