"""Reads the parts of a request whose shape a game decides."""

from dataclasses import replace
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from games.core.errors import BadInput
from games.core.options import reason_for
from tournaments.engine.rules import Ranking, StageRules, TableRules
from tournaments.engine.scores import Scoreline, check_scoreline

_IN_A_TABLE = StageRules(table=TableRules(ranking=Ranking(criteria=())))


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


ShapeT = TypeVar("ShapeT", bound=Shape)


def read_shape(shape: type[ShapeT], given: object, field: str) -> ShapeT:
    try:
        return shape.model_validate(given)
    except ValidationError as invalid:
        errors = {".".join(map(str, (field, *e["loc"]))): reason_for(e) for e in invalid.errors()[:10]}
        raise BadInput(errors) from invalid


def with_details(given: Scoreline, shape: type[Shape], *, needs_winner: bool) -> Scoreline:
    """Checks an ordinary result between two sides, and tidies what the game notes beside it."""
    plain = replace(given, lines=tuple(replace(line, details={}) for line in given.lines))
    check_scoreline(plain, StageRules() if needs_winner else _IN_A_TABLE)
    details = (read_shape(shape, line.details, "sides.details") for line in given.lines)
    lines = (
        replace(line, details=noted.model_dump(mode="json", exclude_none=True))
        for line, noted in zip(given.lines, details, strict=True)
    )
    return replace(given, lines=tuple(lines))
