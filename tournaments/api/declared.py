"""Holds a request's query, and a body where none is taken, to what the OpenAPI schema says of its route."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import SAFE_METHODS

from tournaments.api.bodies import Faults, unknown


class Declared(NamedTuple):
    """What a route takes, by one method."""

    body: Any  # None if it takes none
    query: list[str]


def declared_by(view: Any, method: str) -> Declared:
    """Read from the handler's `extend_schema`, and from a list's paging and filters."""
    body, query = None, []
    if schema_class := getattr(getattr(view, method.lower()), "kwargs", {}).get("schema"):
        schema = schema_class()
        schema.view, schema.method = view, method
        if method not in (*SAFE_METHODS, "DELETE"):
            body = schema.get_request_serializer()
        for parameter in schema.get_override_parameters():
            if not isinstance(parameter, OpenApiParameter):
                query += parameter().fields
            elif parameter.location == OpenApiParameter.QUERY:
                query.append(parameter.name)
    if method in SAFE_METHODS and (pages := getattr(view, "pagination_class", None)):
        query += [pages.page_query_param, pages.page_size_query_param, *getattr(view, "filterset_fields", ())]
    return Declared(body, query)


def is_for_any_route(name: str, value: object) -> bool:
    """Whether it is the display key, or asks for the JSON that every route gives."""
    return name == "key" or (name, value) == ("format", "json")


def query_faults(query: QueryDict, declared: Declared) -> Faults:
    yield from repeats(query)
    for name, value in query.items():
        if name not in declared.query and not is_for_any_route(name, value):
            if isinstance(declared.body, type) and name in declared.body().fields:
                yield name, _("Send this in the body, not in the address.")
            else:
                known = ", ".join(declared.query) or _("none")
                yield name, _("Unknown parameter. This route's address takes %s.") % known


def repeats(form: QueryDict) -> Faults:
    for name, values in form.lists():
        if any(value != values[0] for value in values):
            yield name, _("This is given more than once. Give it once.")


def unwanted_body_faults(sent: object, query: Collection[str]) -> Faults:
    if isinstance(sent, Mapping):
        for name, value in sent.items():
            if value is not None:
                hint = _("Send it in the address, as ?%s=.") % name if name in query else ""
                yield name, unknown(name, (), hint)
    elif sent:
        yield "body", _("This route takes no body.")
