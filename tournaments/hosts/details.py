"""Reads the parts of a request whose shape a game decides."""

from dataclasses import replace
from typing import TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, ValidationError

from common.errors import BadInput
from common.options import reason_for
from tournaments.engine.matches import LiveMatch
from tournaments.engine.scores import Scoreline
from tournaments.engine.scoring.terms import Terms


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


ShapeT = TypeVar("ShapeT", bound=Shape)


def read_shape(shape: type[ShapeT], given: object, field: str) -> ShapeT:
    try:
        return shape.model_validate(given)
    except ValidationError as invalid:
        errors = {".".join(map(str, (field, *e["loc"]))): reason_for(e) for e in invalid.errors()[:10]}
        raise BadInput(errors) from invalid


def with_details(given: Scoreline, match: LiveMatch, shape: type[Shape]) -> Scoreline:
    """Checks an ordinary result between two sides, and tidies what the game notes beside it.

    While the scores stay the same, so does any detail that isn't mentioned. A null takes one back.
    """
    Terms(needs_winner=match.plan.group is None).checked(given.bare)
    stored = match.state.result and match.state.result.scoreline
    lines = []
    for side, line in enumerate(given.lines):
        kept = stored.lines[side].details if stored and stored.bare == given.bare else {}
        noted = read_shape(shape, {**kept, **line.details}, "sides.details")
        lines.append(replace(line, details=noted.model_dump(mode="json", exclude_none=True)))
    return replace(given, lines=tuple(lines))


def refuse_a_score_changed_alone(given: Scoreline, completed: Scoreline, match: LiveMatch) -> None:
    """Refuse a stored result that comes back with another score, where the score follows from its details."""
    if match.state.result is None or match.state.result.scoreline.lines != completed.lines:
        return
    for sent, line in zip(given.lines, completed.lines, strict=True):
        if sent.score not in (None, line.score) or sent.penalties not in (None, line.penalties):
            raise BadInput({"sides.score": _("This score follows from the details. Change those instead.")})
