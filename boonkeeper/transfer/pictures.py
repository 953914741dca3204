"""Pictures in a file, as base64. They are checked again, like any upload."""

import base64
from io import BytesIO

from PIL import Image, JpegImagePlugin

from boonkeeper.transfer.faults import Misfit
from campaign.image_encoding import fits_webp
from campaign.images import (
    JPEG_START,
    MOST_KEPT_BYTES,
    MOST_KEPT_MEGAPIXELS,
    SCREEN_SIDE,
    CleanImage,
    Unreadable,
    clean_image,
    one_at_a_time,
    with_copies,
)

PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")


def checked_picture(encoded: str) -> CleanImage:
    try:
        saved = base64.b64decode(encoded)
        if not (_is_bare_webp(saved) or _is_bare_jpeg(saved)):
            return clean_image(saved)
        # It is what we would have made, and encoding it again would blur it.
        return _usual_picture(saved) or with_copies(saved)
    except Unreadable as cause:
        raise Misfit(
            f"is not a picture that can be taken. {str(cause).removesuffix('.')}", "content"
        ) from None
    except ValueError:
        raise Misfit("is not a picture that can be read", "content") from None


def _is_bare_webp(saved: bytes) -> bool:
    """Whether it holds nothing but pixels."""
    at = 12
    while at < len(saved) and saved[at : at + 4] in PIXEL_CHUNKS:
        size = int.from_bytes(saved[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return saved[8:12] == b"WEBP" and at == len(saved) <= MOST_KEPT_BYTES


def _is_bare_jpeg(saved: bytes) -> bool:
    """Whether it holds nothing but pixels, and is of a size that is kept as a JPEG."""
    if not saved.startswith(JPEG_START) or not saved.endswith(b"\xff\xd9") or len(saved) > MOST_KEPT_BYTES:
        return False
    try:
        # This reads the headings alone.
        image = JpegImagePlugin.JpegImageFile(BytesIO(saved))
    except Exception:
        # The decoder has no one exception. `clean_image` will say what is wrong.
        return False
    kept = not fits_webp(image.size) and image.width * image.height <= MOST_KEPT_MEGAPIXELS * 10**6
    return kept and [segment for segment, _ in image.applist] == ["APP0"]


def _usual_picture(saved: bytes) -> CleanImage | None:
    """The usual picture is small, lossy and opaque. Its size alone sets its cost, so it needs no process."""
    if saved[12:16] != b"VP8 ":
        return None
    try:
        with one_at_a_time, Image.open(BytesIO(saved), formats=["WEBP"]) as image:
            if max(image.size) > SCREEN_SIDE:
                return None
            image.load()
            return CleanImage(saved, *image.size)
    except Exception:
        return None
