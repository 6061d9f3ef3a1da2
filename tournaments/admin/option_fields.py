"""The form field for any of a format's options."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext as _
from pydantic.fields import FieldInfo

from tournaments.admin.builder.field import StagesField
from tournaments.admin.value_fields import value_field
from tournaments.engine.formats import stages
from tournaments.hosts.catalogue import FORMATS

_STAGES = FORMATS[stages.NAME].options.model_fields["stages"]


def option_field(option: FieldInfo, *, default_varies: bool, listed: Sequence[str] = ()) -> forms.Field:
    """The option `stages` gets the builder, which brings its own script and needs nothing of its page."""
    if option.metadata == _STAGES.metadata:
        return StagesField(label=_(option.title or ""), required=False)
    return value_field(option, default_varies=default_varies, listed=listed)
