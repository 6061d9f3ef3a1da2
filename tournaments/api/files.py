"""Files in and out."""

from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from pydantic_core import from_json
from rest_framework import exceptions, serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import IDEMPOTENCY_KEY, CupboardView, StreamView
from tournaments.api.serializers import Body, ErrorSerializer, answers
from tournaments.exchange.adding import add_results
from tournaments.exchange.downloads import CONTENT_TYPES, download
from tournaments.exchange.loading import Load, load_event
from tournaments.exchange.reading.dates import DateOrder
from tournaments.exchange.reading.sheet import Reading
from tournaments.exchange.reading.source import Source
from tournaments.exchange.spreadsheets import PARTS
from tournaments.models import Event, Role
from tournaments.services.arrivals import note_export

_REFUSALS = (400, 401, 403, 404, 409, 413)


class JSONObjectField(serializers.JSONField):
    """A form's part that holds an object as JSON text."""

    def to_internal_value(self, data: Any) -> Any:
        try:
            value = from_json(data, allow_inf_nan=False)
        except (TypeError, ValueError):
            value = None
        if not isinstance(value, dict):
            self.fail("invalid")
        return value


class UploadSerializer(Body):
    file = serializers.FileField(allow_empty_file=True, help_text="CSV, TSV, xlsx or openfootball JSON.")
    columns = JSONObjectField(default=dict, help_text='Headings or letters, such as {"home": "Hosts"}.')
    header_row = serializers.IntegerField(required=False, min_value=0, help_text="0 if there is none.")
    sheet = serializers.CharField(default="")
    dates = serializers.ChoiceField([order.value for order in DateOrder], default="")


def _reading(body: dict[str, Any]) -> Reading:
    columns = {name: str(heading or "") for name, heading in body["columns"].items()}
    return Reading(columns, body.get("header_row"), body["sheet"], body["dates"])


class LoadSerializer(UploadSerializer):
    file = serializers.FileField(allow_empty_file=True, required=False, help_text="Results, or an export.")
    entrants = serializers.FileField(allow_empty_file=True, required=False)
    name = serializers.CharField(required=False, help_text="By default, the file's.")
    format = serializers.CharField(default="", help_text="By default, round-robin.")
    options = JSONObjectField(default=dict)
    visibility = serializers.ChoiceField(Event.Visibility.values, required=False)
    time_zone = serializers.CharField(required=False)


class LoadedSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    notices = serializers.ListField(child=serializers.CharField())


class UploadView(CupboardView):
    parser_classes = [MultiPartParser]

    def parts(self, shape: type[UploadSerializer]) -> dict[str, Any]:
        body = self.read(shape, self.request.POST.dict() | self.request.FILES.dict())
        return body | {
            name: Source.uploaded(body[name], name) for name in ("file", "entrants") if name in body
        }


class LoadEvent(UploadView):
    @extend_schema(
        request=LoadSerializer,
        parameters=[IDEMPOTENCY_KEY],
        responses=answers(201, LoadedSerializer, *_REFUSALS),
    )
    def post(self, request: Request) -> Response:
        """Make an event from results or fixtures, from entrants alone, or from an export."""
        self.actor.require_creating()
        body = self.parts(LoadSerializer)
        details: dict[str, str] = {
            name: body[name] for name in ("name", "visibility", "time_zone") if name in body
        }
        load = Load(body.get("file"), body.get("entrants"), body["format"], body["options"], details)
        load.choose(_reading(body))
        answer = self.once(
            lambda: {"slug": load_event(load, by=self.actor).slug, "notices": load.notices}, body
        )
        return Response(answer, status.HTTP_201_CREATED)


class AddingSerializer(UploadSerializer):
    correct = serializers.BooleanField(default=False, help_text="Replace stored results that differ.")
    confirm = serializers.BooleanField(default=False, help_text="Go ahead even if played matches are voided.")


class AddedSerializer(serializers.Serializer[Any]):
    entered = serializers.IntegerField()
    corrected = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    notices = serializers.ListField(child=serializers.CharField())


class AddResults(UploadView):
    @extend_schema(request=AddingSerializer, responses=answers(200, AddedSerializer, *_REFUSALS))
    def post(self, request: Request, slug: str) -> Response:
        """Add a file's results to the event. The same file again changes nothing."""
        event, body = self.own_event(Role.SCOREKEEPER, slug=slug), self.parts(AddingSerializer)
        reading = _reading(body)
        added = add_results(
            event, body["file"], reading, by=self.actor, correct=body["correct"], confirm=body["confirm"]
        )
        counts = {
            "entered": len(added.entered),
            "corrected": len(added.corrected),
            "unchanged": added.unchanged,
        }
        return Response({**counts, "notices": reading.notices})


class DownloadSerializer(Body):
    part = serializers.ChoiceField(list(PARTS), required=False)

    def get_fields(self) -> dict[str, Any]:
        return {**super().get_fields(), "as": serializers.ChoiceField(list(CONTENT_TYPES), default="json")}


class Export(StreamView):
    @extend_schema(
        parameters=[DownloadSerializer],
        responses={(200, kind): bytes for kind in CONTENT_TYPES.values()}
        | answers(400, ErrorSerializer, 401, 403, 404),
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The event as a file. JSON is complete and holds its secrets, so it is for organisers only."""
        event, query = (
            self.visible_event(slug=slug),
            self.read(DownloadSerializer, request.query_params.dict()),
        )
        if query["as"] == "json":
            if not request.user.is_authenticated:
                raise exceptions.NotAuthenticated
            note_export(event.pk, by=self.actor)
        file = download(event, query["as"], query.get("part"))
        content_type = CONTENT_TYPES[query["as"]]
        headers = {
            "Content-Type": f"{content_type}; charset=utf-8"
            if content_type.startswith("text/")
            else content_type,
            "Content-Disposition": content_disposition_header(True, file.filename) or "",
            "Cache-Control": "private, no-store",
        }
        return HttpResponse(file.content, headers=headers)
