"""Reads the parts of a request whose shape a game decides."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from games.core.errors import BadInput
from games.core.options import reason_for


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


ShapeT = TypeVar("ShapeT", bound=Shape)


def read_shape(shape: type[ShapeT], given: object, field: str) -> ShapeT:
    try:
        return shape.model_validate(given)
    except ValidationError as invalid:
        errors = {".".join(map(str, (field, *e["loc"]))): reason_for(e) for e in invalid.errors()[:10]}
        raise BadInput(errors) from invalid
