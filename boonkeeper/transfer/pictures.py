"""Pictures in a file, as base64. They are checked again, like any upload."""

import base64
from io import BytesIO

from PIL import Image

from boonkeeper.transfer.faults import Misfit
from campaign.images import LONGEST_SIDE, CleanImage, Unreadable, clean_image

PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")


def checked_picture(encoded: str) -> CleanImage:
    try:
        saved = base64.b64decode(encoded)
        return _as_it_is(saved) or clean_image(saved)
    except (Unreadable, ValueError):
        raise Misfit("is not a picture that can be read", "content") from None


def _as_it_is(saved: bytes) -> CleanImage | None:
    """A small WebP with nothing but pixels is what we would have made, and encoding again would blur it."""
    at = 12
    while at < len(saved) and saved[at : at + 4] in PIXEL_CHUNKS:
        size = int.from_bytes(saved[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    if at != len(saved):
        return None
    try:
        with Image.open(BytesIO(saved), formats=["WEBP"]) as image:
            if max(image.size) > LONGEST_SIDE:
                return None
            image.load()
            return CleanImage(saved, *image.size)
    except Exception:
        # The decoder has no one exception. `clean_image` will say what is wrong.
        return None
