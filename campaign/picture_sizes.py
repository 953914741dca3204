"""Serving a picture at the size at which it is shown."""

from contextlib import suppress

from django.db import models
from django.db.models.functions import Substr
from django.http import HttpResponse

from campaign.images import CONTENT_TYPE, JPEG_START, Unreadable, one_at_a_time, with_copies
from campaign.models import Picture
from campaign.recording.transactions import writing


class Size(models.TextChoices):
    THUMB = "thumb"
    SMALL = "small"
    SCREEN = "screen"
    FULL = "full"


# The columns that can serve each size, best first.
COLUMNS: dict[str, tuple[str, ...]] = {
    Size.THUMB: ("thumb", "content"),
    Size.SMALL: ("small", "screen", "content"),
    Size.SCREEN: ("screen", "content"),
    Size.FULL: ("content",),
}


def picture_response(picture_id: int, size: str = Size.SCREEN) -> HttpResponse:
    """Its header `Picture-Size` gives the full picture's pixels, and `ETag` says which copy this is."""
    picture = Picture.objects.only("campaign", "width", "height", "thumb").get(pk=picture_id)
    # The whole picture stands in for a copy that is yet to be made, but must not be kept in its place.
    final = bool(picture.thumb) or size not in (Size.THUMB, Size.SMALL) or _make_copies(picture)
    content = next(filter(None, (bytes(getattr(picture, column)) for column in COLUMNS[size])))
    response = HttpResponse(content, "image/jpeg" if content.startswith(JPEG_START) else CONTENT_TYPE)
    response["Picture-Size"] = f"{picture.width}x{picture.height}"
    if final:
        response["ETag"] = tag_of(picture.campaign_id, picture_id, size)
    return response


def tag_of(campaign_id: int, picture_id: int, size: str) -> str:
    return f'"{campaign_id}-{picture_id}-{size}"'


def largest_webp(picture_id: int) -> Size:
    start = Substr("content", 1, len(JPEG_START), output_field=models.BinaryField())
    begins = Picture.objects.values_list(start, flat=True).get(pk=picture_id)
    return Size.SCREEN if bytes(begins) == JPEG_START else Size.FULL


def _make_copies(picture: Picture) -> bool:
    """An older or imported picture gets its copies when they are first wanted, if the decoder is free."""
    if not one_at_a_time.acquire(blocking=False):
        return False
    try:
        with suppress(Unreadable):
            made = with_copies(bytes(picture.content))
            picture.small, picture.thumb = made.small, made.thumb
    finally:
        one_at_a_time.release()
    if picture.thumb:
        with writing():
            Picture.objects.filter(pk=picture.pk).update(small=picture.small, thumb=picture.thumb)
    return bool(picture.thumb)
