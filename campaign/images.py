"""From a file as a phone or editor saved it to a small, upright WebP that holds nothing but pixels.

A few bytes can ask a decoder for gigabytes, and a file's header may not say so. Each picture is therefore
decoded by a process of its own (`image_decoder`), which has a ceiling on its memory and a deadline.
"""

import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

KINDS = "JPEG, HEIC, AVIF, PNG, WebP or GIF"
CONTENT_TYPE = "image/webp"
LONGEST_SIDE = 1600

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
    content: bytes
    width: int
    height: int


def clean_image(saved: bytes, side: int = LONGEST_SIDE) -> CleanImage:
    """Re-encode a file to fit a square of `side` pixels. An animation keeps its first frame."""
    if not saved:
        raise Unreadable("That file is empty.")
    try:
        with one_at_a_time:
            decoder = subprocess.run(
                [sys.executable, "-m", "campaign.image_decoder", str(side)],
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
    width, height, content = decoder.stdout.split(b" ", 2)
    return CleanImage(content, int(width), int(height))
