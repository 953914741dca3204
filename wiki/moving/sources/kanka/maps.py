"""The markers of one of Kanka's maps become pins. A circle or an area becomes one at its own point."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from math import isfinite

from PIL import Image

from wiki.moving.limits import LARGEST_PICTURE
from wiki.moving.markers import PageMarker
from wiki.moving.shapes import Refused, Remark, SourcePin
from wiki.moving.sources.from_html import plain
from wiki.moving.sources.kanka.rows import Row
from wiki.moving.sources.kanka.texts import Section, Texts

# What Kanka takes for a side that it does not know.
USUAL_SIDE = 1000
UNNAMED = "Marker"


def pins_of(texts: Texts) -> list[SourcePin]:
    export, entry = texts.export, texts.entry
    markers = entry.outer.rows("markers")
    if not markers:
        return []
    if entry.outer.flag("is_real"):
        reason = f"A map of the real world has no picture to put pins on. It has {len(markers):,} markers."
        export.skipped.append(Remark(entry.title, reason))
        return []
    width, height = _size(texts)
    pins = []
    for marker, is_secret in _with_secrecy(entry.outer):
        across, up = _number(marker["longitude"]), _number(marker["latitude"])
        page = export.entries.get(marker["entity_id"])
        label = marker.plain("name") or ("" if page else UNNAMED)
        if across is None or up is None:
            reason = f"A marker with no position is left out. It is on “{entry.title[:200]}”."
            export.skipped.append(Remark((page.title if page else label)[:200], reason))
        else:
            x, y, key = across / width, 1 - up / height, page.key if page else None
            pins.append(SourcePin(x=x, y=y, label=label, page=key, hidden=is_secret, key=marker["id"]))
    return pins


def descriptions_of_markers(texts: Texts) -> Iterator[Section]:
    """A pin has no text, so each is a section of the map's page."""
    for marker, is_secret in _with_secrecy(texts.entry.outer):
        if description := texts.markdown(marker["entry"]):
            page = texts.export.entries.get(marker["entity_id"])
            heading = plain(marker.plain("name")) or (str(PageMarker(page.key)) if page else UNNAMED)
            yield Section(f"## {heading}\n\n{description}", is_secret or bool(page and page.is_private))


def _with_secrecy(outer: Row) -> Iterator[tuple[Row, bool]]:
    """A marker is as secret as any group that it is in."""
    groups = {group["id"]: group for group in outer.rows("groups")}
    secret = {number for number, group in groups.items() if group.is_secret}
    inside: dict[str, list[str]] = {}
    for number, group in groups.items():
        inside.setdefault(group["parent_id"], []).append(number)
    waiting = list(secret)
    while waiting:
        found = inside.pop(waiting.pop(), [])
        secret.update(found)
        waiting += found
    return ((marker, marker.is_secret or marker["group_id"] in secret) for marker in outer.rows("markers"))


def _size(texts: Texts) -> tuple[float, float]:
    """What the markers are measured against. Later versions of Kanka leave it to the picture."""
    outer = texts.entry.outer
    width, height = _number(outer["width"]) or 0, _number(outer["height"]) or 0
    if width >= 1 and height >= 1:
        return width, height
    picture = texts.export.pictures.get(texts.export.picture_of(texts.entry.entity) or "")
    if picture and picture.size <= LARGEST_PICTURE:
        # This reads the file's header, and decodes nothing.
        with suppress(Refused, OSError, ValueError, Image.DecompressionBombError):
            return Image.open(BytesIO(picture.read()), formats=["PNG", "JPEG", "WEBP", "GIF"]).size
    return USUAL_SIDE, USUAL_SIDE


def _number(typed: str) -> float | None:
    with suppress(ValueError):
        if isfinite(number := float(typed)):
            return number
    return None
