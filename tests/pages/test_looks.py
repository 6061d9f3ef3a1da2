"""What becomes of an organiser's colour, description and logo."""

import re
import struct
import zlib
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from django.contrib.staticfiles.finders import find
from PIL import Image, ImageCms

from common.errors import BadInput
from tests.support.pictures import opened, saved
from tournaments.looks.colours import palette_of
from tournaments.looks.descriptions import as_html, as_plain_text
from tournaments.looks.logos import encoded_logo, is_pale

_LINEAR = [n / 255 / 12.92 if n <= 10 else ((n / 255 + 0.055) / 1.055) ** 2.4 for n in range(256)]


def ratio(*colours):
    """WCAG 2.2's contrast ratio."""
    pairs = (zip((0.2126, 0.7152, 0.0722), bytes.fromhex(one[1:]), strict=True) for one in colours)
    lights = [0.05 + sum(weight * _LINEAR[channel] for weight, channel in pair) for pair in pairs]
    return max(lights) / min(lights)


@pytest.mark.parametrize("step", [85, pytest.param(17, marks=pytest.mark.exhaustive)])
def test_text_is_readable_whatever_the_colour(step):
    assert round(ratio("#767676", "#ffffff"), 2) == 4.54  # the well-known lightest grey that passes
    css = Path(find("tournaments/pages.css")).read_text().replace("#fff;", "#ffffff;")
    light, dark = (
        dict(re.findall(r"--([a-z-]+): (#\w{6})", part)) for part in re.findall(":root {[^}]*", css)
    )
    for channels in [*product(range(0, 256, step), repeat=3), (117, 117, 117), (118, 118, 118)]:
        own = palette_of("#" + bytes(channels).hex())
        pairs = [(own.band_ink, own.band), (own.band_muted, own.band), (own.band_ink, own.band_wash)]
        for page, accent, wash in [
            (light, own.light_accent, own.light_wash),
            (dark, own.dark_accent, own.dark_wash),
        ]:
            pairs += [(accent, page[name]) for name in ("page", "panel", "lit-wash")]
            pairs += [(text, wash) for text in (accent, page["ink"], page["muted"])]
        assert [pair for pair in pairs if ratio(*pair) < 4.5] == [], channels


def test_a_readable_colour_is_left_as_it_is():
    assert palette_of("#7a1fa2").light_accent == "#7a1fa2"


_LINK = '<a href="https://example.org/a" rel="nofollow noopener noreferrer">'


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**Bring** a\ncue", "<p><strong>Bring</strong> a<br>cue</p>"),
        ('<img src=x onerror="go()">', "<p>&lt;img src=x onerror=&quot;go()&quot;&gt;</p>"),
        ("[x](javascript:go())", "<p>[x](javascript:go())</p>"),
        ("![Map](https://example.org/a)", f"<p>{_LINK}Map</a></p>"),
        ("[![Map](https://example.org/b)](https://example.org/a)", f"<p>{_LINK}Map</a></p>"),
        ("See https://example.org/a.", f"<p>See {_LINK}https://example.org/a</a>.</p>"),
        ("[https://example.org/b](https://example.org/a)", f"<p>{_LINK}https://example.org/b</a></p>"),
        ("## A\n#### B\n# C", "<h3>A</h3><h4>B</h4><h3>C</h3>"),
    ],
)
def test_a_description_is_markdown_and_nothing_more(typed, html):
    assert as_html(typed).replace("\n", "") == html


def test_a_summary_is_plain_text():
    assert as_plain_text("# Rules\n- **Fee** < 5 & [more](https://example.org)") == "Rules Fee < 5 & more"


def test_a_long_link_that_is_used_over_and_over_makes_no_huge_page():
    typed = "[a] " * 200 + "\n\n[a]: https://example.org/" + "x" * 5000
    assert len(as_html(typed)) < 2 * len(typed)


def logo(content):
    return opened(encoded_logo(BytesIO(content)))


def test_a_photo_is_turned_upright_and_shrunk_and_loses_its_metadata():
    photo, exif = Image.new("RGB", (1024, 64), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 512, 64))
    exif[0x0112], exif[0x010F] = 6, "Secret camera"  # its left side is the top
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    content = encoded_logo(BytesIO(saved(photo, "JPEG", exif=exif, icc_profile=profile, comment="Secret")))
    made = opened(content)
    assert (made.format, made.size, made.info, dict(made.getexif())) == ("PNG", (32, 512), {}, {})
    assert made.getpixel((16, 9)) == pytest.approx((255, 0, 0), abs=4)
    assert encoded_logo(BytesIO(content)) == content  # so an export's logo loses nothing


@pytest.mark.parametrize(
    ("mode", "pixel", "options", "becomes"),
    [
        ("CMYK", (0, 255, 255, 0), {"kind": "JPEG"}, (255, 0, 0)),
        ("I;16", 128 * 256, {}, (128, 128, 128)),
        ("I;16", 128 * 256, {"transparency": 128 * 256}, (128, 128, 128, 0)),
        ("P", 0, {"kind": "GIF", "transparency": 0}, (0, 0, 0, 0)),
        ("LA", (9, 99), {}, (9, 9, 9, 99)),
        ("RGBA", (1, 2, 3, 99), {"kind": "WEBP", "lossless": True}, (1, 2, 3, 99)),
    ],
)
def test_colours_and_transparency_survive(mode, pixel, options, becomes):
    assert logo(saved(Image.new(mode, (4, 4), pixel), **options)).getpixel((1, 1)) == becomes


def _claiming(side):
    """A tiny PNG whose header gives that width and height."""
    png = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "An SVG"),
        (lambda: b"words", "isn’t a picture"),
        (lambda: saved(Image.effect_noise((64, 64), 99))[:-999], "damaged"),
        (lambda: _claiming(5001), "too many pixels"),
        (lambda: _claiming(100_000), "too many pixels"),
        (lambda: bytes(10 * 2**20 + 1), "at most 10 MB"),
    ],
)
def test_what_cannot_be_a_logo_is_refused(make, said):
    with pytest.raises(BadInput, match=said):
        logo(make())


@pytest.mark.parametrize(
    ("background", "mark", "pale"), [(0, "white", True), (0, "navy", False), ("white", "white", False)]
)
def test_only_a_pale_logo_on_a_clear_background_gets_a_dark_plate(background, mark, pale):
    picture = Image.new("RGBA", (4, 4), background)
    picture.paste(mark, (0, 0, 2, 2))
    assert is_pale(saved(picture)) == pale
