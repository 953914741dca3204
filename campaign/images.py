"""From a file as a phone or editor saved it to an upright picture that holds nothing but pixels.

A few bytes can ask a decoder for gigabytes, and a file's header may not say so. Each picture is therefore
decoded by a process of its own (`image_decoder`), which has a ceiling on its memory and a deadline.
"""

import json
import subprocess
import sys
import threading
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

KINDS = "JPEG, HEIC, AVIF, PNG, WebP or GIF"
CONTENT_TYPE = "image/webp"
JPEG_START = b"\xff\xd8\xff"
# The widths of a picture's copies. Format 1 kept no side longer than the first.
SCREEN_SIDE = 1600
SMALL_SIDE = 480
THUMB_SIDE = 160

MOST_BYTES = 10 * 2**20
MOST_MEMORY = 420 * 2**20
MOST_SECONDS = 30
MOST_PIXELS_A_SIDE = 65_535
# What fits in that memory. A plain JPEG is scaled as it is decoded, and a WebP is held four times over.
MOST_MEGAPIXELS = {
    "JPEG": 170,
    "progressive JPEG": 64,
    "PNG": 64,
    "GIF": 64,
    "HEIC": 52,
    "AVIF": 36,
    "WebP": 25,
}

# A picture keeps its size up to this. Beyond it, each side is halved.
MOST_KEPT_MEGAPIXELS = 64
# As base64, a picture must fit in one row of an export.
MOST_KEPT_BYTES = 7 * 2**20

TOO_HEAVY = (
    f"That picture is damaged, or needs more than the {MOST_MEMORY // 2**20} MB of memory that one may take. "
    "Scale it down, or save it again."
)
# The decoder's exit status when what it has printed is the cause of a refusal.
REFUSED = 10

# Held while any picture is open, so that their memory never adds up.
one_at_a_time = threading.RLock()


class Unreadable(ValueError):
    """Its text names the cause, for the person who sent the file."""


@dataclass(frozen=True)
class CleanImage:
    """A copy is empty where the picture will do, or it is yet to be made."""

    content: bytes
    width: int
    height: int
    screen: bytes = b""
    small: bytes = b""
    thumb: bytes = b""
    # It has fewer pixels than the file had.
    reduced: bool = False

    @property
    def columns(self) -> dict[str, object]:
        """Of its `Picture`."""
        return {name: value for name, value in vars(self).items() if name != "reduced"}


def clean_image(saved: bytes, side: int | None = None) -> CleanImage:
    """Re-encode a file, at its own size or to fit a square of `side`. An animation keeps its first frame."""
    return _decode(saved, str(side or "whole"))


def with_copies(content: bytes) -> CleanImage:
    """For what `clean_image` made earlier, which encoding again would blur."""
    return replace(_decode(content, "copies"), content=content)


def _decode(saved: bytes, job: str) -> CleanImage:
    if not saved:
        raise Unreadable("That file is empty.")
    try:
        with one_at_a_time:
            decoder = subprocess.run(
                [sys.executable, "-m", "campaign.image_decoder", job],
                cwd=Path(__file__).parents[1],
                input=saved,
                capture_output=True,
                timeout=MOST_SECONDS,
            )
    except subprocess.TimeoutExpired:
        raise Unreadable(
            f"That picture takes more than {MOST_SECONDS} seconds to open. Scale it down, or save it again."
        ) from None
    if decoder.returncode == REFUSED:
        raise Unreadable(decoder.stdout.decode())
    if decoder.returncode == 1:
        raise RuntimeError(f"The picture decoder could not run: {decoder.stderr.decode(errors='replace')}")
    if decoder.returncode:
        # Some libraries abort when they are denied memory.
        raise Unreadable(TOO_HEAVY)
    printed = BytesIO(decoder.stdout)
    width, height, reduced, lengths = json.loads(printed.readline())
    content, screen, small, thumb = map(printed.read, lengths)
    return CleanImage(content, width, height, screen, small, thumb, reduced)
