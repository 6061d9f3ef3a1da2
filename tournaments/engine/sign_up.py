"""The organiser's rules for signing up: when, how many, and what people are asked."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from common.errors import BadInput
from common.options import reason_for
from common.text import gettext as _
from tournaments.engine.clock import moment_of
from tournaments.engine.limits import MAX_ENTRANTS, MAX_QUESTION_LENGTH, MAX_QUESTIONS
from tournaments.engine.names import checked_text, name_key

Detail = Literal["email", "club", "rating", "members"]
Need = Literal["optional", "required"]


class Phase(StrEnum):
    NOT_YET = "not-yet"
    OPEN = "open"
    CLOSED = "closed"


class Question(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    text: Annotated[str, Field(min_length=1, max_length=MAX_QUESTION_LENGTH)]
    required: bool = False


class SignUpRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    open: bool = False
    capacity: Annotated[int, Field(ge=1, le=MAX_ENTRANTS)] | None = None
    approval: bool = False
    opens_at: AwareDatetime | None = None
    closes_at: AwareDatetime | None = None
    asks: dict[Detail, Need] = {"email": "optional"}  # besides a name
    questions: Annotated[list[Question], Field(max_length=MAX_QUESTIONS)] = []
    per_address: Annotated[int, Field(ge=1, le=MAX_ENTRANTS)] = 150  # any more from one wait for approval

    def phase(self, now: datetime) -> Phase:
        if not self.open or (self.closes_at and self.closes_at <= now):
            return Phase.CLOSED
        return Phase.NOT_YET if self.opens_at and now < self.opens_at else Phase.OPEN

    def changed(self, changes: Mapping[str, Any], zone: str) -> Self:
        """Return them with those changes. None puts one back to its default, and times are in that zone."""
        given = {name: value for name, value in (dict(self) | dict(changes)).items() if value is not None}
        for name in given.keys() & {"opens_at", "closes_at"}:
            given[name] = moment_of(given[name], zone, f"sign_up.{name}").replace(microsecond=0)
        try:
            rules = self.model_validate(given)
        except ValidationError as invalid:
            raise BadInput(
                {f"sign_up.{one['loc'][0]}": reason_for(one) for one in invalid.errors()}
            ) from invalid
        if rules.opens_at and rules.closes_at and rules.closes_at <= rules.opens_at:
            raise BadInput({"sign_up.closes_at": _("Sign-up must close after it opens.")})
        field = "sign_up.questions"
        texts = [checked_text(field, one.text, longest=MAX_QUESTION_LENGTH) for one in rules.questions]
        if len(set(map(name_key, texts))) < len(texts):
            raise BadInput({field: _("Two questions are the same.")})
        tidied = [
            Question(text=text, required=one.required)
            for text, one in zip(texts, rules.questions, strict=True)
        ]
        return rules.model_copy(update={"questions": tidied})

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json")
