"""The parts of an entry that follow its text: posts, and what quests, timelines, maps and calendars hold."""

import re
from collections.abc import Iterator

from wiki.moving.markers import PageMarker, PictureMarker
from wiki.moving.shapes import Remark
from wiki.moving.sources.from_html import plain
from wiki.moving.sources.kanka.calendars import sections_of_calendar
from wiki.moving.sources.kanka.maps import descriptions_of_markers
from wiki.moving.sources.kanka.rows import Row, in_order
from wiki.moving.sources.kanka.texts import Section, Texts


def sections_of(texts: Texts) -> Iterator[Section]:
    outer, entity = texts.entry.outer, texts.entry.entity
    posts = in_order(entity.rows("posts"))
    yield from (_section(texts, post) for post in posts if post.number("position") < 0)
    # Before version 3, the text was the module's.
    yield Section(texts.markdown(entity["entry"] or outer["entry"]))
    yield from (_section(texts, post) for post in posts if post.number("position") >= 0)
    yield from _elements(texts)
    yield from descriptions_of_markers(texts)
    yield from (_section(texts, layer) for layer in in_order(outer.rows("layers")))
    yield from _tagged(texts)
    yield from sections_of_calendar(outer)
    yield from _other_pictures(texts)


def _named(texts: Texts, row: Row) -> str:
    """An element has a name, or an entry that it stands for, or both."""
    entry = texts.export.entries.get(row["entity_id"])
    link = str(PageMarker(entry.key)) if entry and entry is not texts.entry else ""
    name = plain(row.plain("name"))
    return f"{name} ({link})" if link and name else link or name


def _section(texts: Texts, row: Row, level: int = 2, *, secret: bool = False) -> Section:
    name = _named(texts, row)
    years = "–".join(filter(None, [row.plain("start_year"), row.plain("end_year")]))
    about = ", ".join(filter(None, [row.plain("role"), row.plain("date"), row.plain("abbreviation"), years]))
    picture = texts.export.picture_of(row)
    parts = [
        f"{'#' * level} {name}" if name else "",
        plain(about),
        str(PictureMarker(picture)) if picture else "",
        texts.markdown(row["entry"] or row["description"]),
    ]
    return Section("\n\n".join(filter(None, parts)), secret or row.is_secret or texts.names_a_secret(name))


def _elements(texts: Texts) -> Iterator[Section]:
    """Those of a quest, or those of a timeline under their eras."""
    by_era: dict[str, list[Row]] = {}
    for element in in_order(texts.entry.outer.rows("elements")):
        by_era.setdefault(element["era_id"], []).append(element)
    for era in in_order(texts.entry.outer.rows("eras")):
        yield _section(texts, era)
        yield from (
            _section(texts, element, 3, secret=era.is_secret) for element in by_era.pop(era["id"], [])
        )
    yield from (_section(texts, element) for elements in by_era.values() for element in elements)


def _tagged(texts: Texts) -> Iterator[Section]:
    """A tag's page lists the pages that have it."""
    tag = texts.entry
    if tag.module == "tag" and not tag.is_secret_tag and not re.search("[,`]", tag.title):
        yield Section(f"```pages\ntag: {tag.title}\n```")


def _other_pictures(texts: Texts) -> Iterator[Section]:
    export, entity = texts.export, texts.entry.entity
    if header := export.picture_of(entity, "header_uuid", "header_image"):
        yield Section(str(PictureMarker(header)), header in export.secret_pictures)
    for asset in entity.rows("assets"):
        key = export.picture_of(asset) or export.picture_of(asset.row("metadata"), path="path")
        if key:
            secret = asset.is_secret or key in export.secret_pictures
            yield Section(str(PictureMarker(key, asset.plain("name"))), secret)
        elif asset["type_id"] == "1":
            reason = f"Of the files of an entry, only pictures arrive. It is in “{texts.entry.title[:200]}”."
            export.skipped.append(Remark(asset.plain("name")[:200], reason))
