"""A form's field for one mail address."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminEmailInputWidget

from common.errors import BadInput
from tournaments.services.mail.addresses import LONGEST_ADDRESS, checked_address


class AddressField(forms.CharField):
    """A browser offers to fill it in only where it `is_own`."""

    def __init__(self, *, is_own: bool = False, **options: Any) -> None:
        widget = UnfoldAdminEmailInputWidget({"autocomplete": "email" if is_own else "off"})
        options.setdefault("label", _("Email address"))
        super().__init__(max_length=LONGEST_ADDRESS, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        try:
            return text and checked_address("email", text)
        except BadInput as refusal:
            raise forms.ValidationError(refusal.messages) from refusal
