"""Bounds a request's headers, which are read before anyone knows who sent them."""

import codecs
from collections import Counter

from django.utils.http import parse_header_parameters

from tournaments.live.asgi import Headers

_ALL_HEADERS = 64 * 1024
# Reading a media type's parameters takes the square of their length.
_MEDIA_TYPE_HEADERS, _MEDIA_TYPES = (b"content-type", b"accept"), 1000
# Django decodes with any codec that Python has, and some, such as punycode, take minutes.
_CHARSETS = {"utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "ascii", "iso8859-1", "cp1252"}


def are_too_long(headers: Headers) -> bool:
    sizes = Counter[bytes]()
    for name, value in headers:
        sizes[name] += len(name) + len(value)
    return sizes.total() > _ALL_HEADERS or any(sizes[name] > _MEDIA_TYPES for name in _MEDIA_TYPE_HEADERS)


def names_a_strange_charset(headers: Headers) -> bool:
    """Whether the `Content-Type` names a charset that no client writes forms or JSON in."""
    content_type = b",".join(value for name, value in headers if name == b"content-type").decode("latin-1")
    try:
        charset = parse_header_parameters(content_type)[1].get("charset") or "utf-8"
        return codecs.lookup(charset).name not in _CHARSETS
    except (LookupError, ValueError):
        return True
