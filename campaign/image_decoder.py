"""The program that `images.clean_image` runs for each picture. It loads no Django, and so starts quickly.

Its argument is the longest side wanted, and its input the file. It prints the width, the height and the WebP,
with a space between them.
"""

import sys
from io import BytesIO

import pillow_heif
from PIL import AvifImagePlugin, Image, ImageCms, ImageOps, UnidentifiedImageError

from campaign.images import (
    KINDS,
    MOST_MEGAPIXELS,
    MOST_MEMORY,
    MOST_PIXELS_A_SIDE,
    REFUSED,
    TOO_HEAVY,
    Unreadable,
)

# Pillow's name for each format that is taken, and ours.
FORMATS = {"JPEG": "JPEG", "HEIF": "HEIC", "AVIF": "AVIF", "PNG": "PNG", "WEBP": "WebP", "GIF": "GIF"}
DAMAGED = "That picture is damaged or was cut short. Save or send it again."
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF87a", b"GIF89a")
_BRANDS = (b"heic", b"heix", b"mif1", b"avif", b"WEBP")
# Decoders report a want of memory as damage. With fewer pixels than this, it is damage.
_FITS_EASILY = 12_000_000
_ROWS_IN_A_BAND = 64


def main() -> int:
    _prepare()
    try:
        pixels = _upright(sys.stdin.buffer.read(), int(sys.argv[1]))
    except Unreadable as cause:
        sys.stdout.buffer.write(str(cause).encode())
        return REFUSED
    encoded = BytesIO()
    pixels.save(encoded, "WEBP", quality=82)
    sys.stdout.buffer.write(b"%d %d %b" % (pixels.width, pixels.height, encoded.getvalue()))
    return 0


def _prepare() -> None:
    # Each thread's stack and buffers count against the ceiling, so their number must not follow the cores'.
    pillow_heif.register_heif_opener(decode_threads=1)
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    # Other systems do not enforce it. There the limits on pixels stand alone.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _upright(saved: bytes, side: int) -> Image.Image:
    image = _opened(saved)
    _check_size(image)
    large = image.width * image.height > _FITS_EASILY
    try:
        return _bare(image, side)
    except Exception as error:
        # The decoders share no exception: a bad file raises anything from EOFError to struct.error.
        raise Unreadable(TOO_HEAVY if large or isinstance(error, MemoryError) else DAMAGED) from error


def _opened(saved: bytes) -> Image.Image:
    # WebP's decoder takes all of its memory as the file is opened, so that limit cannot wait for the size.
    millions = MOST_MEGAPIXELS["WebP"] if saved[8:12] == b"WEBP" else max(MOST_MEGAPIXELS.values())
    # Pillow refuses twice this figure.
    Image.MAX_IMAGE_PIXELS = millions * 10**6 // 2
    try:
        return Image.open(BytesIO(saved), formats=list(FORMATS))
    except Image.DecompressionBombError:
        limits = ", ".join(f"{most} million for {name}" for name, most in MOST_MEGAPIXELS.items())
        raise Unreadable(
            f"That picture has too many pixels. The most is {limits}. Scale it down first."
        ) from None
    except UnidentifiedImageError:
        begins_well = saved.startswith(_SIGNATURES) or saved[8:12] in _BRANDS
        raise Unreadable(DAMAGED if begins_well else f"That file is not a {KINDS} picture.") from None
    except Exception as error:
        raise Unreadable(DAMAGED) from error


def _check_size(image: Image.Image) -> None:
    # A JPEG with further pictures in it opens as an MPO.
    kind = FORMATS.get(image.format or "", "JPEG")
    if kind == "JPEG" and image.info.get("progressive"):
        kind = "progressive JPEG"
    size = f"{image.width:,} by {image.height:,}"
    if image.width * image.height > MOST_MEGAPIXELS[kind] * 10**6:
        raise Unreadable(
            f"That picture has too many pixels: {size}, and the most for {kind} is "
            f"{MOST_MEGAPIXELS[kind]} million. Scale it down first."
        )
    if max(image.size) > MOST_PIXELS_A_SIDE:
        raise Unreadable(
            f"That picture is too long: {size}, and the most for a side is {MOST_PIXELS_A_SIDE:,} pixels. "
            "Crop it first."
        )


def _bare(image: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(image.size))
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    image.draft(None, size)
    image.load()
    turn, profile = _orientation(image), image.info.get("icc_profile")
    mode = "RGBA" if image.has_transparency_data and not image.mode.startswith("I") else "RGB"
    small = _in_srgb(_scaled(image, size, mode), profile, mode)
    bare = Image.frombytes(mode, small.size, small.tobytes())
    bare.getexif()[0x0112] = turn
    ImageOps.exif_transpose(bare, in_place=True)
    return bare


def _scaled(image: Image.Image, size: tuple[int, int], mode: str) -> Image.Image:
    """Narrowed in bands and then shortened, as converting or scaling it whole would copy it whole."""
    narrow = Image.new("CMYK" if image.mode == "CMYK" else mode, (size[0], image.height))
    for top in range(0, image.height, _ROWS_IN_A_BAND):
        band = image.crop((0, top, image.width, min(top + _ROWS_IN_A_BAND, image.height)))
        if band.mode.startswith("I"):
            band = band.point(lambda level: level / 256).convert("L")
        band = band.convert(narrow.mode).resize((size[0], band.height), Image.Resampling.LANCZOS)
        narrow.paste(band, (0, top))
    image.close()
    return narrow.resize(size, Image.Resampling.LANCZOS)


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


if __name__ == "__main__":
    sys.exit(main())
