from itertools import chain, count
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from tournaments.models import Event, League

_LONGEST_STEM = 60

_Row = TypeVar("_Row", Event, League)


def insert_with_free_slug(model: type[_Row], fallback: str, **columns: Any) -> _Row:
    """Unless one is asked for, the slug comes from the name, or else from the fallback."""
    stem = (
        columns.pop("slug", "")[: _LONGEST_STEM + 10]
        or slugify(columns["name"])[:_LONGEST_STEM].strip("-_")
        or fallback
    )
    while True:
        taken = set(model.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
        slug = next(candidate for candidate in candidates if candidate not in taken)
        try:
            with transaction.atomic():
                return model.objects.create(slug=slug, **columns)
        except IntegrityError:
            if not model.objects.filter(slug=slug).exists():  # else another request took it first
                raise
