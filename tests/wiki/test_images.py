import base64
import random
import struct
import sys
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageCms

from boonkeeper.transfer.pictures import checked_picture
from campaign import image_encoding, images
from campaign.images import Unreadable, clean_image
from tests.wiki.heavy_pictures import blank_png, blank_webp, progressive_jpeg
from tests.wiki.pictures import BLUE, RED, drawing, saved

KINDS = ["JPEG", "HEIF", "AVIF", "PNG", "WEBP", "GIF"]


def cleaned(content, **options):
    return Image.open(BytesIO(clean_image(content, **options).content))


def near(colour):
    return pytest.approx(colour, abs=20)


def exif(orientation=1):
    tags = Image.Exif()
    tags[0x0112], tags[0x010F] = orientation, "Zanzibar Camera Works"
    return tags.tobytes()


def png_claiming(width, height):
    content = saved(kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file_becomes_the_same_webp(kind):
    image = cleaned(saved(kind=kind))
    assert (image.format, image.size) == ("WEBP", (120, 80))
    assert image.getpixel((20, 40)) == near(RED)
    assert image.getpixel((100, 40)) == near(BLUE)


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_a_photo_taken_sideways_is_turned_once_and_loses_its_metadata(kind):
    content = saved(kind=kind, exif=exif(6), comment=b"Zanzibar")
    assert b"Zanzibar" in content
    image = cleaned(content)
    assert image.size == (80, 120)
    assert image.getpixel((40, 20)) == near(RED)
    assert not image.getexif()
    assert b"Zanzibar" not in clean_image(content).content


def test_a_mirrored_photo_is_flipped_back():
    assert cleaned(saved(exif=exif(2))).getpixel((20, 40)) == near(BLUE)


def test_a_portrait_is_scaled_down_and_a_sliver_survives():
    assert cleaned(saved(drawing((4000, 3000)), exif=exif(8)), side=400).size == (300, 400)
    assert cleaned(saved(drawing((20_000, 2)), "PNG"), side=400).size == (400, 1)
    assert cleaned(saved(drawing((2, 20_000)), "PNG")).size == (2, 20_000)


def sizes(image):
    files = (image.content, image.screen, image.small, image.thumb)
    return [Image.open(BytesIO(file)).size if file else None for file in files]


def test_a_long_handout_keeps_its_width_and_has_copies_to_show():
    assert sizes(clean_image(blank_png(1080, 7000))) == [(1080, 7000), (888, 5760), (266, 1728), (160, 160)]


def test_a_small_picture_is_not_copied_at_its_own_size():
    assert sizes(clean_image(saved())) == [(120, 80), None, None, (80, 80)]


def test_the_crop_of_a_full_length_portrait_keeps_its_head():
    figure = Image.new("RGB", (300, 1200), BLUE)
    figure.paste(RED, (100, 10, 200, 130))
    assert Image.open(BytesIO(clean_image(saved(figure, "PNG")).thumb)).getpixel((80, 20)) == near(RED)


def test_a_picture_that_comes_out_too_large_is_halved_until_it_fits(monkeypatch):
    monkeypatch.setattr(image_encoding, "MOST_KEPT_BYTES", 20_000)
    noise = Image.frombytes("RGB", (400, 400), random.Random(1).randbytes(400 * 400 * 3))
    content, size = image_encoding.encoded(noise)
    assert len(content) <= 20_000
    assert Image.open(BytesIO(content)).size == size == (200, 200)


@pytest.mark.parametrize(
    "content",
    [
        saved(drawing().convert("CMYK")),
        saved(progressive=True),
        saved() + b"a motion photo's video follows the picture",
        saved(kind="MPO", save_all=True, append_images=[drawing().rotate(180)]),
        saved(kind="GIF", save_all=True, append_images=[drawing().rotate(180)]),
        saved(drawing().quantize(), "PNG"),
        saved(icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()),
        saved(icc_profile=b"not a profile"),
        saved(kind="PNG", exif=b"Exif\0\0not metadata"),
    ],
    ids=["cmyk", "progressive", "motion", "mpo", "animated", "palette", "profile", "bad profile", "bad exif"],
)
def test_files_as_cameras_and_editors_save_them_keep_their_colours(content):
    assert cleaned(content).getpixel((20, 40)) == near(RED)


def test_sixteen_bit_grey_is_not_bleached():
    assert cleaned(saved(Image.new("I;16", (8, 8), 0x8000), "PNG")).getpixel((4, 4)) == near((128,) * 3)


def test_transparency_is_kept():
    assert cleaned(saved(Image.new("LA", (8, 8), (9, 0)), "PNG")).getpixel((4, 4))[3] == 0


def test_white_ink_is_laid_on_a_dark_ground_as_pages_show_pictures_on_paper():
    chalk = Image.new("RGBA", (40, 40))
    chalk.paste((255, 255, 255, 255), (0, 0, 16, 40))
    image = cleaned(saved(chalk, "PNG"))
    assert (image.getpixel((4, 20)), image.getpixel((34, 20))) == (near((255,) * 3), near((36, 27, 31)))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("share", [0.2, 0.7])
def test_a_file_cut_short_is_refused(kind, share):
    content = saved(Image.frombytes("RGB", (90, 90), random.Random(1).randbytes(90 * 90 * 3)), kind)
    with pytest.raises(Unreadable, match="cut short"):
        clean_image(content[: int(len(content) * share)])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (b"%PDF-1.7", "not a JPEG"),
        (saved(kind="TIFF"), "not a JPEG"),
        (png_claiming(9000, 9000), "too many pixels: 9,000 by 9,000"),
        (png_claiming(60_000, 60_000), "too many pixels"),
    ],
    ids=["empty", "svg", "pdf", "tiff", "large", "bomb"],
)
def test_a_foreign_or_huge_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        clean_image(content)


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (blank_webp(5001, 5000), "25 million for WebP"),
        (blank_webp(8000, 8000), "25 million for WebP"),
        (progressive_jpeg(13_000, 13_000), "the most for progressive JPEG is 64 million"),
        (png_claiming(1, 64_000_000), "the most for a side is 65,535 pixels"),
        (png_claiming(64_000_000, 1), "the most for a side is 65,535 pixels"),
    ],
    ids=["webp", "huge webp", "progressive", "tall", "wide"],
)
def test_a_small_file_that_asks_for_gigabytes_is_refused_with_the_limit(content, limit):
    with pytest.raises(Unreadable, match=limit):
        clean_image(content)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the ceiling.")
def test_a_picture_within_the_limits_on_pixels_still_meets_the_ceiling_on_memory():
    assert clean_image(progressive_jpeg(800, 800, "CMYK")).width == 800
    with pytest.raises(Unreadable, match="420 MB of memory"):
        clean_image(progressive_jpeg(8000, 8000, "CMYK"))


@pytest.mark.slow
@pytest.mark.parametrize("blank", [blank_png, blank_webp])
def test_a_large_map_fits_under_the_ceiling(blank):
    assert sizes(clean_image(blank(6000, 4000)))[:3] == [(6000, 4000), (1600, 1066), (480, 319)]


@pytest.mark.slow
def test_a_transparent_map_of_8000_pixels_keeps_them_all_on_paper_and_is_imported_as_it_is():
    ink = Image.new("LA", (8000, 8000))
    ink.paste((0, 255), (4000, 0, 4002, 8000))
    kept = clean_image(saved(ink, "PNG", compress_level=1))
    image = Image.open(BytesIO(kept.content))
    assert image.size == (8000, 8000)
    assert (image.getpixel((4001, 50)), image.getpixel((4020, 50))) == (
        near((0, 0, 0)),
        near((255, 250, 240)),
    )
    imported = checked_picture(base64.b64encode(kept.content).decode())
    assert (imported.content, sizes(imported)) == (kept.content, sizes(kept))


@pytest.mark.slow
def test_a_photo_of_fifty_megapixels_fits_under_the_ceiling():
    assert cleaned(progressive_jpeg(8160, 6144)).size == (4080, 3072)


def test_a_decoder_that_passes_its_deadline_is_stopped(monkeypatch):
    monkeypatch.setattr(images, "MOST_SECONDS", 0)
    with pytest.raises(Unreadable, match="more than 0 seconds"):
        clean_image(saved())


def test_scaling_in_bands_leaves_no_seams():
    noise = Image.frombytes("RGB", (300, 200), random.Random(1).randbytes(300 * 200 * 3))
    whole = saved(noise.resize((150, 100), Image.Resampling.LANCZOS), "WEBP", quality=82, method=2)
    assert clean_image(saved(noise, "PNG"), side=150).content == whole
