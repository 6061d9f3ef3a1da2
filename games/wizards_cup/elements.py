"""Which Element beats which."""

from typing import Any, Literal, TypeAlias, get_args

from common.text import gettext as _

Element: TypeAlias = Literal["Fire", "Water", "Nature", "Light", "Shadow", "Void"]
ELEMENTS: tuple[Element, ...] = get_args(Element)

_PREY: dict[Element, tuple[Element, ...]] = {
    "Fire": ("Nature", "Light"),
    "Water": ("Fire", "Light"),
    "Nature": ("Water", "Light"),
    "Light": ("Shadow",),
    "Shadow": (),
    "Void": (),
}


def beats(element: Element, other: Element) -> bool:
    return other in _PREY[element]


def chart() -> list[dict[str, Any]]:
    return [
        {
            "element": element,
            "beats": [other for other in ELEMENTS if beats(element, other)],
            "loses_to": [other for other in ELEMENTS if beats(other, element)],
        }
        for element in ELEMENTS
    ]


def element_name(element: Element) -> str:
    return {
        "Fire": _("Fire"),
        "Water": _("Water"),
        "Nature": _("Nature"),
        "Light": _("Light"),
        "Shadow": _("Shadow"),
        "Void": _("Void"),
    }[element]
