"""Picture files for tests."""

from io import BytesIO

import pillow_heif
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

pillow_heif.register_heif_opener()

RED, BLUE = (220, 20, 20), (20, 20, 220)


def drawing(size=(120, 80)):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def saved(image=None, kind="JPEG", **options):
    file = BytesIO()
    (image or drawing()).save(file, kind, **options)
    return file.getvalue()


def upload(content=None, name="IMG_0042.JPG"):
    return SimpleUploadedFile(name, saved() if content is None else content)
