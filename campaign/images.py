"""From a file as a phone or editor saved it to a small, upright WebP that holds nothing but pixels."""

import threading
from dataclasses import dataclass
from io import BytesIO

import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

pillow_heif.register_heif_opener()

FORMATS = ("JPEG", "HEIF", "AVIF", "PNG", "WEBP", "GIF")
KINDS = "JPEG, HEIC, AVIF, PNG, WebP or GIF"
MOST_BYTES = 10 * 2**20
MOST_PIXELS = 64_000_000
# A JPEG is decoded at a fraction of its size, so it can be larger.
MOST_JPEG_PIXELS = 170_000_000
LONGEST_SIDE = 1600
CONTENT_TYPE = "image/webp"

DAMAGED = "That picture is damaged or was cut short. Save or send it again."
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF87a", b"GIF89a")
_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"WEBP")

# A large picture takes a few hundred megabytes while it is open.
_one_at_a_time = threading.Lock()
# Pillow would warn below our own limits. It still refuses twice this figure.
Image.MAX_IMAGE_PIXELS = MOST_JPEG_PIXELS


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
    with _one_at_a_time:
        try:
            pixels = _decoded(saved, side)
        except Unreadable:
            raise
        except Image.DecompressionBombError:
            raise Unreadable("That picture has too many pixels. Scale it down first.") from None
        except UnidentifiedImageError:
            begins_well = saved.startswith(_SIGNATURES) or saved[8:12] in _BRANDS
            raise Unreadable(DAMAGED if begins_well else f"That file is not a {KINDS} picture.") from None
        except Exception as error:
            # The decoders share no exception: a bad file raises anything from EOFError to struct.error.
            raise Unreadable(DAMAGED) from error
        encoded = BytesIO()
        pixels.save(encoded, "WEBP", quality=82)
    return CleanImage(encoded.getvalue(), *pixels.size)


def _decoded(saved: bytes, side: int) -> Image.Image:
    image: Image.Image = Image.open(BytesIO(saved), formats=FORMATS)
    most = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_PIXELS
    if image.width * image.height > most:
        raise Unreadable(
            f"That picture has too many pixels: {image.width:,} by {image.height:,}, and the most is "
            f"{most // 10**6} million. Scale it down first."
        )
    image.draft(None, (side, side))
    image.load()
    turn, profile = _orientation(image), image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    image = _in_srgb(image, profile, mode)
    bare = Image.frombytes(mode, image.size, image.tobytes())
    bare.getexif()[0x0112] = turn
    ImageOps.exif_transpose(bare, in_place=True)
    return bare


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(0x0112, 1))
    except Exception:
        # Broken metadata is no reason to refuse the pixels.
        return 1


def _in_srgb(image: Image.Image, profile: bytes | None, mode: str) -> Image.Image:
    """The colour profile goes with the metadata, so bake it in: phones save in a wider gamut."""
    if profile:
        try:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
        except ImageCms.PyCMSError:
            pass
    return image.convert(mode)
