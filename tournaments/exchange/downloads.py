"""An event as a file, for the command and the API alike."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from common.errors import BadInput
from tournaments.board.cache import board_of
from tournaments.exchange.calendars import calendar_of
from tournaments.exchange.event_export.writing import export_event
from tournaments.exchange.spreadsheets import PARTS, as_csv, as_xlsx
from tournaments.exchange.trf_export import trf_of
from tournaments.models import Event

CONTENT_TYPES = {
    "json": "application/json",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ics": "text/calendar",
    "trf": "text/plain",
}


@dataclass(frozen=True, slots=True)
class Download:
    filename: str
    content: bytes

    def as_response(self) -> HttpResponse:
        content_type = CONTENT_TYPES[self.filename.rpartition(".")[2]]
        content_type += "; charset=utf-8" if content_type.startswith("text/") else ""
        headers = {"Content-Disposition": content_disposition_header(True, self.filename)}
        return HttpResponse(self.content, content_type=content_type, headers=headers)


def download(event: Event, kind: str, part: str | None = None, stage: str = "", group: str = "") -> Download:
    """JSON holds the event's secrets, so the caller must check who is asking."""
    if part and kind not in ("csv", "xlsx"):
        raise BadInput({"part": _("Only CSV and xlsx come in parts.")})
    if (stage or group) and kind != "trf":
        raise BadInput({"stage" if stage else "group": _("Only a TRF is of one stage or group.")})
    if kind == "trf":
        content, part = trf_of(event, stage, group), slugify(f"{stage} {group}")
    elif kind == "json":
        content = export_event(event.pk)
    elif kind == "ics":
        content = calendar_of(event.name, [(event, None)])
    elif kind == "xlsx":
        content = as_xlsx(board_of(event).document(), [part] if part else list(PARTS))
    else:
        content = as_csv(board_of(event).document(), part := part or "results")
    return Download(f"{event.slug}{f'-{part}' if part else ''}.{kind}", content)
