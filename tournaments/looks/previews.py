"""Draws the picture of a shared link: the logo on the event's colour, or else Cupboard's cup."""

from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from tournaments.looks.colours import WHITE, palette_of
from tournaments.looks.logos import is_pale

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 1200, 630
_HOUSE_COLOUR, _DARK_PLATE = "#0b7552", "#17211c"
_LOGO_SIDE, _MARGIN = 420, 40  # within the middle square, which is all that some apps show


@lru_cache(32)
def preview_picture(colour: str, logo: bytes | None) -> bytes:
    """Return a PNG. It has no words: an app puts the title beside it, in any script."""
    from PIL import Image

    colour = colour or _HOUSE_COLOUR
    card = Image.new("RGB", (WIDTH, HEIGHT), colour)
    emblem = _on_a_plate(logo) if logo else _cup(palette_of(colour).band_ink)
    card.paste(emblem, ((WIDTH - emblem.width) // 2, (HEIGHT - emblem.height) // 2), emblem)
    card.save(written := BytesIO(), "PNG")
    return written.getvalue()


def _on_a_plate(content: bytes) -> "Image":
    from PIL import Image, ImageDraw

    logo = Image.open(BytesIO(content)).convert("RGBA")
    scale = _LOGO_SIDE / max(logo.size)
    logo = logo.resize((max(1, round(logo.width * scale)), max(1, round(logo.height * scale))))
    plate = Image.new("RGBA", (logo.width + 2 * _MARGIN, logo.height + 2 * _MARGIN))
    corners = (0, 0, plate.width - 1, plate.height - 1)
    ImageDraw.Draw(plate).rounded_rectangle(corners, _MARGIN, _DARK_PLATE if is_pale(content) else WHITE)
    plate.alpha_composite(logo, (_MARGIN, _MARGIN))
    return plate


def _cup(ink: str) -> "Image":
    """It is drawn large and then shrunk, which smooths its edges."""
    from PIL import Image, ImageDraw

    shape = Image.new("L", (1200, 1200))
    pen = ImageDraw.Draw(shape)
    pen.rounded_rectangle((330, 170, 870, 740), 268, 255, corners=(False, False, True, True))
    pen.arc((150, 250, 490, 590), 70, 290, 255, 60)
    pen.arc((710, 250, 1050, 590), 250, 110, 255, 60)
    pen.rectangle((555, 700, 645, 960), 255)
    pen.rounded_rectangle((390, 940, 810, 1030), 45, 255)
    cup = Image.new("RGBA", (600, 600), ink)
    cup.putalpha(shape.reduce(2))
    return cup
