"""The program that `images.clean_image` runs for each picture. It loads no Django, and so starts quickly.

Its input is the file, and its argument "whole", the longest side wanted, or "copies" for those alone.
It prints a line of JSON (the width, the height, whether they were reduced, and four lengths), and then the
picture and its three copies.
"""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from tempfile import TemporaryFile

from PIL import AvifImagePlugin, Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError

from campaign.image_encoding import Size, backing_for, copies_of, encoded, fits_webp, laid_on, scaled
from campaign.images import (
    KINDS,
    MOST_KEPT_MEGAPIXELS,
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
NO_HEIC = "This server's machine cannot open HEIC pictures. Save it as a JPEG first."
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF87a", b"GIF89a")
_HEIC_BRANDS = (b"heic", b"heix", b"mif1")
_BRANDS = (*_HEIC_BRANDS, b"avif", b"WEBP")
# Decoders report a want of memory as damage. With fewer pixels than this, it is damage.
_FITS_EASILY = 12_000_000
_ROWS_IN_A_BAND = 64
# What the program itself and the file leave for pixels.
_ROOM = MOST_MEMORY - 50 * 2**20


def main() -> int:
    _prepare()
    try:
        (width, height), reduced, files = _files(sys.stdin.buffer.read(), sys.argv[1])
    except Unreadable as cause:
        sys.stdout.buffer.write(str(cause).encode())
        return REFUSED
    heading = json.dumps([width, height, reduced, [len(file) for file in files]])
    sys.stdout.buffer.writelines([f"{heading}\n".encode(), *files])
    return 0


def _prepare() -> None:
    # Each thread's stack and buffers count against the ceiling, so their number must not follow the cores'.
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    try:
        import pillow_heif
    except ImportError:
        # It has no build for a 32-bit system.
        del FORMATS["HEIF"]
    else:
        pillow_heif.register_heif_opener(decode_threads=1)
    # Other systems do not enforce it. There the limits on pixels stand alone.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _files(saved: bytes, job: str) -> tuple[Size, bool, list[bytes]]:
    image = _opened(saved)
    _check_size(image)
    area = image.width * image.height
    try:
        pixels = _upright(image, int(job) if job.isdecimal() else None)
        # A WebP's decoder holds its buffers for as long as anything refers to it.
        del image
        copies = copies_of(pixels)
        content, size = (b"", pixels.size) if job == "copies" else encoded(pixels)
    except Exception as error:
        # The decoders share no exception: a bad file raises anything from EOFError to struct.error.
        heavy = area > _FITS_EASILY or isinstance(error, MemoryError)
        raise Unreadable(TOO_HEAVY if heavy else DAMAGED) from error
    return size, size[0] * size[1] < area, [content, *copies]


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
        if "HEIF" not in FORMATS and saved[8:12] in _HEIC_BRANDS:
            raise Unreadable(NO_HEIC) from None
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


def _upright(image: Image.Image, side: int | None) -> Image.Image:
    size = _kept_size(image, side)
    image.draft(None, size)
    image.load()
    turn = _orientation(image)
    pixels = _redrawn(image, size)
    pixels.getexif()[0x0112] = turn
    ImageOps.exif_transpose(pixels, in_place=True)
    return pixels


def _kept_size(image: Image.Image, side: int | None) -> Size:
    if side:
        return scaled(image.size, min(1, side / max(image.size)))
    area = image.width * image.height
    most = MOST_KEPT_MEGAPIXELS * 10**6
    # Turning a picture holds it twice. Asking a PNG that has shown no metadata would decode it.
    if (image.format != "PNG" or "exif" in image.info) and _orientation(image) != 1:
        most //= 2
    most = min(most, (_ROOM - _held_while_decoding(image)) // 4)
    scale = next((scale for scale in (1, 1 / 2) if area * scale**2 <= most), 1 / 4)
    return scaled(image.size, scale)


def _held_while_decoding(image: Image.Image) -> int:
    """A progressive JPEG's decoder keeps two bytes for each sample, whatever size is asked of it."""
    if not isinstance(image, JpegImagePlugin.JpegImageFile) or not image.info.get("progressive"):
        return 0
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * image.width * image.height * sum(samples) // max(samples)


def _redrawn(image: Image.Image, size: Size) -> Image.Image:
    """In sRGB with no metadata. It goes by way of the disk in bands, so memory never holds it twice."""
    clear = image.has_transparency_data and not image.mode.startswith("I")
    backing = backing_for(image, must=not fits_webp(size)) if clear else None
    mode = "RGBA" if clear and not backing else "RGB"
    colours = _to_srgb(image, "RGBA" if clear else "RGB")
    width, height = size[0], image.height
    with TemporaryFile() as bands:
        for top in range(0, height, _ROWS_IN_A_BAND):
            band = colours(image.crop((0, top, image.width, min(top + _ROWS_IN_A_BAND, height))))
            band = band.resize((width, band.height), Image.Resampling.LANCZOS)
            bands.write((laid_on(backing, band) if backing else band).tobytes())
        image.close()
        bands.seek(0)
        narrow = Image.new(mode, (width, height))
        for top in range(0, height, _ROWS_IN_A_BAND):
            rows = min(_ROWS_IN_A_BAND, height - top)
            narrow.paste(Image.frombytes(mode, (width, rows), bands.read(width * rows * len(mode))), (0, top))
    return narrow if narrow.size == size else narrow.resize(size, Image.Resampling.LANCZOS)


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(0x0112, 1))
    except Exception:
        # Broken metadata is no reason to refuse the pixels.
        return 1


def _to_srgb(image: Image.Image, mode: str) -> Callable[[Image.Image], Image.Image]:
    """What converts a band. The colour profile goes with the metadata, and phones save in a wider gamut."""
    if image.mode.startswith("I"):
        return lambda band: band.point(lambda level: level / 256).convert("L").convert(mode)
    saved_mode = "CMYK" if image.mode == "CMYK" else mode
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(BytesIO(profile), srgb, saved_mode, mode)
            return lambda band: transform.apply(band.convert(saved_mode))
    return lambda band: band.convert(mode)


if __name__ == "__main__":
    sys.exit(main())
