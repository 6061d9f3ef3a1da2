from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from tournaments.models import Event, League

_LONGEST_STEM = 60
_OTHER_ROUTES = {"load"}  # under the API's events/, where they would hide the event's own
_RANDOM_LETTERS, _EASILY_READ = 10, "bcdfghjkmnpqrstvwxz23456789"  # with no vowels, they spell no words

_Row = TypeVar("_Row", Event, League)


def insert_with_free_slug(model: type[_Row], fallback: str, **columns: Any) -> _Row:
    """Unless one is asked for, the slug comes from the name, or else from the fallback.

    An unlisted one's ends in random letters, so that its name doesn't give its address away.
    """
    asked = columns.pop("slug", "")[: _LONGEST_STEM + 1 + _RANDOM_LETTERS]
    named = slugify(columns["name"])[:_LONGEST_STEM].strip("-_") or fallback
    stem: str = asked or named
    while True:
        taken: set[str] = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        taken |= _OTHER_ROUTES if model is Event else set()
        if columns["visibility"] == Event.Visibility.UNLISTED:
            candidates = [asked, f"{named}-{get_random_string(_RANDOM_LETTERS, _EASILY_READ)}"]
        else:
            candidates = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
        slug = next(candidate for candidate in candidates if candidate and candidate not in taken)
        try:
            with transaction.atomic():
                return model.objects.create(slug=slug, **columns)
        except IntegrityError:
            if not model.objects.filter(slug=slug).exists():  # else another request took it first
                raise
