"""Works out readable colours from an organiser's one colour, by WCAG 2's contrast ratio."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

BLACK, WHITE = "#000000", "#ffffff"
_LEVEL_AA, _READABLE = 4.5, 4.6  # what WCAG asks for, and what a shade is given
_STEPS = 50

# What `pages.css` puts behind accented text or mixes with it: the panel, the page, and a searched-for row.
_LIGHT = (WHITE, "#f5f6f3", "#fff0b3")
_DARK = ("#1b221f", "#111614", "#3d3408")
_MUTED_ON_DARK = "#9eaca4"


class Palette(NamedTuple):
    band: str  # the colour itself
    band_ink: str
    band_muted: str
    band_wash: str
    band_rule: str
    light_accent: str
    light_wash: str
    dark_accent: str
    dark_wash: str


@lru_cache(256)
def palette_of(colour: str) -> Palette:
    """Black or white always reads on a colour. Text in the colour is darkened or lightened until it reads."""
    ink, opposite = (WHITE, BLACK) if contrast(WHITE, colour) >= _LEVEL_AA else (BLACK, WHITE)
    light_wash = _mixed(WHITE, colour, 0.09)
    dark_wash = _readable(_mixed(_DARK[0], colour, 0.2), _DARK[1], on=[_MUTED_ON_DARK])
    return Palette(
        band=colour,
        band_ink=ink,
        band_muted=_readable(_mixed(ink, colour, 0.2), ink, on=[colour]),
        band_wash=_mixed(colour, opposite, 0.3),
        band_rule=_mixed(colour, ink, 0.4),
        light_accent=_readable(colour, BLACK, on=[*_LIGHT, light_wash]),
        light_wash=light_wash,
        dark_accent=_readable(colour, WHITE, on=[*_DARK, dark_wash]),
        dark_wash=dark_wash,
    )


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: str, towards: str, *, on: Sequence[str]) -> str:
    shades = (_mixed(colour, towards, step / _STEPS) for step in range(_STEPS))
    return next((one for one in shades if all(contrast(one, other) >= _READABLE for other in on)), towards)


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
