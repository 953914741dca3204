"""Pictures in a file, as base64. They are checked again, like any upload."""

import base64
from contextlib import suppress
from io import BytesIO

from PIL import Image

from boonkeeper.transfer.faults import Misfit
from campaign.images import LONGEST_SIDE, CleanImage, Unreadable, clean_image, one_at_a_time

PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")


def checked_picture(encoded: str) -> CleanImage:
    try:
        saved = base64.b64decode(encoded)
        size = _size_if_bare(saved)
        if size is None:
            return clean_image(saved)
        _check_pixels(saved)
        # It is what we would have made, and encoding it again would blur it.
        return CleanImage(saved, *size)
    except Unreadable as cause:
        raise Misfit(
            f"is not a picture that can be taken. {str(cause).removesuffix('.')}", "content"
        ) from None
    except ValueError:
        raise Misfit("is not a picture that can be read", "content") from None


def _size_if_bare(saved: bytes) -> tuple[int, int] | None:
    """The size of a small WebP that holds nothing but pixels."""
    at = 12
    while at < len(saved) and saved[at : at + 4] in PIXEL_CHUNKS:
        size = int.from_bytes(saved[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    if at != len(saved):
        return None
    try:
        with one_at_a_time, Image.open(BytesIO(saved), formats=["WEBP"]) as image:
            return image.size if max(image.size) <= LONGEST_SIDE else None
    except Exception:
        # The decoder has no one exception. `clean_image` will say what is wrong.
        return None


def _check_pixels(saved: bytes) -> None:
    """The usual picture is lossy and opaque. Its size alone sets its cost, so it is spared a process."""
    if saved[12:16] == b"VP8 ":
        with suppress(OSError, EOFError), one_at_a_time:
            Image.open(BytesIO(saved), formats=["WEBP"]).load()
            return
    clean_image(saved, side=1)
