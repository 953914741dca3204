"""From pixels to the files that are stored. The decoder's process does this work."""

from io import BytesIO
from math import sqrt

from PIL import Image, ImageOps, ImageStat

from campaign.images import MOST_KEPT_BYTES, MOST_MEGAPIXELS, SCREEN_SIDE, SMALL_SIDE, THUMB_SIDE

Size = tuple[int, int]

# A copy is fitted by its width, so that a long handout stays legible. Its area is at most this many squares.
MOST_SQUARES = 2
LONGEST_WEBP_SIDE = 16_383
# Pages show every picture on this colour: `--paper` in tokens.css.
PAPER = "#fffaf0"
SLATE = "#241b1f"
# Ink that is brighter than this, out of 255, is lost on paper.
PALE = 215


def scaled(size: Size, scale: float) -> Size:
    # Rounded down, as a JPEG's decoder halves a side only if that leaves it no shorter than was asked.
    return max(1, int(size[0] * scale + 0.001)), max(1, int(size[1] * scale + 0.001))


def fits_webp(size: Size) -> bool:
    """Whether a WebP of this size can be written, and opened again, under the ceiling on memory."""
    return size[0] * size[1] <= MOST_MEGAPIXELS["WebP"] * 10**6 and max(size) <= LONGEST_WEBP_SIDE


def backing_for(image: Image.Image, *, must: bool) -> str | None:
    """The colour to lay a transparent picture on. None leaves it transparent, unless it `must` have one."""
    sample = image.resize((256, 256), Image.Resampling.NEAREST).convert("RGBA")
    ink = ImageStat.Stat(sample.convert("L"), sample.getchannel("A"))
    if ink.count[0] and ink.mean[0] > PALE:
        return SLATE
    return PAPER if must else None


def laid_on(backing: str, image: Image.Image) -> Image.Image:
    sheet = Image.new("RGB", image.size, backing)
    sheet.paste(image, mask=image)
    return sheet


def encoded(pixels: Image.Image) -> tuple[bytes, Size]:
    """The picture and its size. One that comes out too large loses quality first, and then size."""
    while True:
        for quality in (82, 55):
            content = _webp(pixels, quality) if fits_webp(pixels.size) else _jpeg(pixels, quality)
            if len(content) <= MOST_KEPT_BYTES:
                return content, pixels.size
        whole, pixels = pixels, pixels.reduce(2)
        whole.close()


def copies_of(pixels: Image.Image) -> list[bytes]:
    """For a screen, for beside a text, and for a list. Each is empty if it would be no smaller."""
    screen = _fitted(pixels, SCREEN_SIDE)
    small = _fitted(screen, SMALL_SIDE)
    side = min(THUMB_SIDE, *small.size)
    # From the top, where a full-length portrait has its head.
    thumb = ImageOps.fit(small, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0))
    return [
        b"" if screen is pixels else _webp(screen),
        b"" if small is screen else _webp(small),
        _webp(thumb),
    ]


def _fitted(pixels: Image.Image, side: int) -> Image.Image:
    width, height = pixels.size
    scale = min(side / width, side * sqrt(MOST_SQUARES / (width * height)), LONGEST_WEBP_SIDE / height)
    if scale >= 1:
        return pixels
    return pixels.resize(scaled(pixels.size, scale), Image.Resampling.LANCZOS, reducing_gap=1.5)


def _webp(pixels: Image.Image, quality: int = 82) -> bytes:
    file = BytesIO()
    # The default method takes twice as long and more memory, to save a few bytes in a hundred.
    pixels.save(file, "WEBP", quality=quality, method=2)
    return file.getvalue()


def _jpeg(pixels: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    pixels.save(file, "JPEG", quality=quality)
    return file.getvalue()
