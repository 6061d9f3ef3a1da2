"""Re-encodes an uploaded picture as a small PNG that holds nothing but its pixels."""

import hashlib
import threading
from contextlib import suppress
from io import BytesIO
from typing import IO, TYPE_CHECKING, NewType

from django.utils.translation import gettext as _

from common.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_LOGO_MEGABYTES = 10
MAX_LOGO_BYTES = MAX_LOGO_MEGABYTES * 2**20
LOGO_SIDE = 512
PALE = "-pale"
_LIGHTEST_ON_WHITE = 215  # on average, of 255
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_MOST_MEGAPIXELS, _MOST_IN_A_JPEG = 25, 64  # which is read at a fraction of its size

EncodedLogo = NewType("EncodedLogo", bytes)

_one_at_a_time = threading.Lock()  # the largest takes a few hundred megabytes


def hash_of(logo: bytes) -> str:
    return hashlib.sha256(logo).hexdigest()[:11]


def version_of(logo: bytes) -> str:
    """Return what its address ends in: its hash, and a mark that tells pages to give it a dark plate."""
    return hash_of(logo) + (PALE if is_pale(logo) else "")


def is_pale(logo: bytes) -> bool:
    """Whether it has a clear background, and the rest would be lost on white."""
    from PIL import Image, ImageStat

    picture = Image.open(BytesIO(logo)).convert("RGBA")
    seen = ImageStat.Stat(picture.convert("L"), alpha := picture.getchannel("A"))
    return bool(alpha.histogram()[0] and seen.sum[0] > _LIGHTEST_ON_WHITE * seen.count[0])


def encoded_logo(file: IO[bytes], field: str = "logo") -> EncodedLogo:
    """Return it upright, in sRGB and no larger than `LOGO_SIDE`. A refusal names `field`."""
    if file.seek(0, 2) > MAX_LOGO_BYTES:
        raise BadInput({field: _("A logo’s file may have at most %d MB.") % MAX_LOGO_MEGABYTES})
    file.seek(0)
    try:
        with _one_at_a_time:
            picture = _small(_opened(file, field))
    except BadInput:
        raise
    except Exception as error:  # Pillow's readers raise many kinds
        raise BadInput({field: _("This picture is damaged, or of a kind that can’t be read.")}) from error
    picture.info.clear()
    picture.save(written := BytesIO(), "PNG")
    return EncodedLogo(written.getvalue())


def _opened(file: IO[bytes], field: str) -> "Image":
    """Only its header is read so far."""
    from PIL import Image, UnidentifiedImageError

    too_large = _("This picture has too many pixels. A JPEG may have %(jpeg)d million, and others %(other)d.")
    too_large %= {"jpeg": _MOST_IN_A_JPEG, "other": _MOST_MEGAPIXELS}
    try:
        picture = Image.open(file, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise BadInput({field: too_large}) from error
    except UnidentifiedImageError as error:
        file.seek(0)
        message = _("This isn’t a picture that can be read. Use a PNG, JPEG, WebP or GIF.")
        if b"<svg" in file.read(4096).lower():
            message = _("An SVG can hold scripts, so it can’t be a logo. Save it as a PNG.")
        raise BadInput({field: message}) from error
    most = _MOST_IN_A_JPEG if picture.format in ("JPEG", "MPO") else _MOST_MEGAPIXELS
    if picture.width * picture.height > most * 10**6:
        raise BadInput({field: too_large})
    return picture


def _small(picture: "Image") -> "Image":
    from PIL import ExifTags, Image, ImageCms, ImageOps

    picture.draft(None, (2 * LOGO_SIDE, 2 * LOGO_SIDE))
    picture.load()
    profile, upright = picture.info.get("icc_profile"), Image.Exif()
    with suppress(Exception):  # damaged metadata is no reason to refuse a picture
        upright[ExifTags.Base.Orientation] = int(picture.getexif()[ExifTags.Base.Orientation])
    if picture.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip to white
        picture = _in_eight_bits(picture)
    if picture.mode not in ("CMYK", "RGB", "RGBA") or "transparency" in picture.info:
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((LOGO_SIDE, LOGO_SIDE), Image.Resampling.LANCZOS)
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            standard = ImageCms.createProfile("sRGB")
            picture = (
                ImageCms.profileToProfile(picture, BytesIO(profile), standard, outputMode=mode) or picture
            )
    bare = Image.frombytes(mode, picture.size, picture.convert(mode).tobytes())
    bare.info["exif"] = upright.tobytes()
    return ImageOps.exif_transpose(bare)


def _in_eight_bits(picture: "Image") -> "Image":
    deep = picture.convert("I")
    grey = deep.point(lambda value: value / 256).convert("L")
    if (clear := grey.info.pop("transparency", None)) is not None:
        grey.putalpha(deep.point([255 * (value != clear) for value in range(2**16)], "L"))
    return grey
