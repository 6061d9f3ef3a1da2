"""Picks the filled rows out of a worksheet's XML, so that merely formatted ones are never parsed."""

import re
from collections.abc import Iterator

_PREFIX = rb"(?:[A-Za-z_][\w.-]{0,20}:)?"
_ROOT = re.compile(rb"<(" + _PREFIX + rb")worksheet\s[^<>]{0,20000}>")
_EMPTY_CELL = re.compile(rb"<" + _PREFIX + rb'c r="[^<>]{0,100}(?:/>|></' + _PREFIX + rb"c>)")


class SheetXml:
    def __init__(self, xml: bytes) -> None:
        root = _ROOT.search(xml, 0, 30_000)
        if root is None:
            raise ValueError("not a worksheet")
        self._xml, self._root, self._prefix = xml, root[0], root[1]

    def filled_rows(self) -> Iterator[bytes]:
        """Each row with a value or a formula."""
        xml, start_tag, end_tag = self._xml, b"<%brow" % self._prefix, b"</%brow>" % self._prefix
        filling = re.compile(rb"</%b(?:v|is|f)>" % re.escape(self._prefix))
        end, last = 0, xml.rfind(end_tag)
        while found := filling.search(xml, end, last):
            start = xml.rindex(start_tag, end, found.start())
            end = xml.index(end_tag, found.end()) + len(end_tag)
            yield xml[start:end]

    def as_document(self, row: bytes) -> bytes:
        """The row, less its empty cells, as the only child of the sheet's root element."""
        return b"%b%b</%bworksheet>" % (self._root, _EMPTY_CELL.sub(b"", row), self._prefix)

    def merged_areas(self) -> Iterator[str]:
        """Such as `A2:A5`."""
        area = rb'<%bmergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"' % re.escape(self._prefix)
        after_the_rows = max(self._xml.rfind(b"</%bsheetData>" % self._prefix), 0)
        return (found[1].decode() for found in re.compile(area).finditer(self._xml, after_the_rows))
