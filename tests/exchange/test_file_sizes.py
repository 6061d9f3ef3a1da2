"""A small file that unfolds into a great deal is refused, or read, without parsing all of it."""

import io
import zipfile

import pytest
from openpyxl.worksheet._reader import WorkSheetParser

from common.errors import BadInput
from tests.support.files import source, workbook
from tournaments.exchange.entrant_list import read_pasted_entrants
from tournaments.exchange.event_export.reading import read_export
from tournaments.exchange.people_list import read_pasted_people
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.results_file import read_results

SHEET = "xl/worksheets/sheet1.xml"


def stuffed(part, before, stuffing):
    """A workbook of one result, with more XML in one of its parts."""
    plain = zipfile.ZipFile(io.BytesIO(workbook([["home", "away", "score"], ["a", "b", "2-1"]])))
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            xml = plain.read(name)
            archive.writestr(name, xml.replace(before, stuffing + before, 1) if name == part else xml)
    return source(content.getvalue())


def test_rows_that_are_only_formatted_are_never_parsed(monkeypatch):
    parsed, parse_row = [], WorkSheetParser.parse_row
    monkeypatch.setattr(WorkSheetParser, "parse_row", lambda *args: parsed.append(1) or parse_row(*args))
    empty = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (number, number) for number in range(3, 5000))
    last = b'<row r="5000"><c r="A5000" t="str"><v>c</v></c><c r="B5000" t="str"><v>d</v></c></row>'
    matches = read_results(stuffed(SHEET, b"</sheetData>", empty + last), Reading()).matches
    assert [(match.row, match.home) for match in matches] == [(2, "a"), (5000, "c")]
    assert len(parsed) < 10


@pytest.mark.parametrize(
    ("part", "before", "piece", "times"),
    [
        (SHEET, b"</sheetData>", b"<row>" + b"<c><v>1</v></c>" * 900 + b"</row>", 300),
        (SHEET, b"</row>", b"<c><v>1</v></c>", 200_000),
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", 400_000),
        ("xl/workbook.xml", b"</sheets>", b"<a/>", 400_000),
    ],
    ids=["rows", "cells", "styles", "sheets"],
)
def test_a_workbook_that_holds_far_more_than_its_size_is_refused(part, before, piece, times):
    with pytest.raises(BadInput, match="holds too much"):
        read_results(stuffed(part, before, piece * times), Reading())


def test_json_of_nothing_but_brackets_is_refused_unparsed():
    brackets = "[]," * 500_000
    with pytest.raises(BadInput, match="far more lists and values"):
        read_results(source(f"[{brackets}[]]"), Reading())
    with pytest.raises(BadInput, match="far more lists and values"):
        read_export(source(f'{{"kind": "cupboard-event", "version": 1, "history": [{brackets}[]]}}'))


@pytest.mark.parametrize("read", [read_pasted_entrants, read_pasted_people])
def test_an_endless_list_or_line_is_refused(read):
    with pytest.raises(BadInput, match="at most 10000"):
        read("a\n" * 10_001)
    with pytest.raises(BadInput, match="characters"):
        read("a" + "\u0301\u0316" * 30_000)


@pytest.mark.parametrize("row", ["," * 30_000, ("," * 1000 + '"\n"') * 200], ids=["one line", "many lines"])
def test_an_endless_row_is_refused_before_it_is_split(row):
    with pytest.raises(BadInput, match="Row 3: A row may have at most 1000 columns"):
        read_results(source(f"home,away,score\na,b,1-0\n{row}"), Reading())


def test_a_spreadsheets_full_width_of_empty_cells_is_passed_over():
    content = "home,away,score\na,b,1-0\n" + ("," * 16_383 + "\n") * 10
    assert len(read_results(source(content), Reading()).matches) == 1
