"""Small pictures to upload."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def logo_file(colour="red"):
    return SimpleUploadedFile("logo.png", saved(Image.new("RGB", (8, 8), colour)))


def opened(content):
    return Image.open(BytesIO(content))
