"""What an organiser can choose. Titles and descriptions become the admin's labels and help text."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from common.errors import BadInput
from common.text import gettext as _

_MOST_OPTIONS = 100  # well above any format's


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


def described(title: str, description: str, labels: Mapping[Any, str] | None = None, **limits: Any) -> Any:
    """An option with `labels` is a choice among their keys."""
    choices: Any = {"labels": list(labels.items())} if labels else None
    return Field(title=title, description=description, json_schema_extra=choices, **limits)


OptionsT = TypeVar("OptionsT", bound=Options)


def read_options(model: type[OptionsT], given: Mapping[str, Any]) -> OptionsT:
    if len(given) > _MOST_OPTIONS:
        message = _("There are too many. This format takes %s.")
        raise BadInput({"options": message % ", ".join(model.model_fields)})
    try:
        return model.model_validate(dict(given))
    except ValidationError as invalid:
        errors = {f"options.{''.join(map(str, e['loc'][:1]))}": _explain(e, model) for e in invalid.errors()}
        raise BadInput(errors) from invalid


def _explain(error: ErrorDetails, model: type[Options]) -> str:
    if error["type"] == "extra_forbidden":
        return _("This format has no such option. It takes %s.") % ", ".join(model.model_fields)
    return reason_for(error)


def reason_for(error: ErrorDetails) -> str:
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    return f"{error['msg']}."


def without_nulls(given: Any) -> Any:
    """Return options with each null left out, at any depth, since that is what one means."""
    if isinstance(given, Mapping):
        return {name: without_nulls(value) for name, value in given.items() if value is not None}
    return [without_nulls(value) for value in given] if isinstance(given, list) else given
