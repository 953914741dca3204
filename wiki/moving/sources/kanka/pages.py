"""One of Kanka's entries becomes one page."""

from wiki.moving.markers import PageMarker, PictureMarker
from wiki.moving.shapes import SourcePage, SourceProperty, SourceSecret
from wiki.moving.sources.copying import LONGEST_COPIED
from wiki.moving.sources.kanka.export import MODULES, Entry, Export
from wiki.moving.sources.kanka.maps import pins_of
from wiki.moving.sources.kanka.properties import ALIAS, properties_of
from wiki.moving.sources.kanka.sections import sections_of
from wiki.moving.sources.kanka.texts import Texts


def page_of(export: Export, entry: Entry) -> SourcePage:
    texts, entity = Texts(export, entry), entry.entity
    sections = [section for section in sections_of(texts) if section.markdown]
    texts.secrets += [section.markdown for section in sections if section.secret]
    text = texts.for_the_table("\n\n".join(section.markdown for section in sections if not section.secret))
    summary = texts.for_the_table(texts.markdown(entity["tooltip"], line=True).replace("<br>", " "))
    tags, secret_tags = _tags(export, entry)
    properties = [*properties_of(texts), *secret_tags]
    picture = _main_picture(texts)
    if dead := texts.mentions.dead:
        texts.warn(f"A mention of an entry that is not in the export becomes plain words. It has {dead:,}.")
    aliases = [asset for asset in entity.rows("assets") if asset["type_id"] == ALIAS and not asset.is_secret]
    parent = export.entries.get(entity["parent_id"]) or export.in_module(
        entry.module, entry.outer[f"{entry.module}_id"]
    )
    return SourcePage(
        key=entry.key,
        title=entry.title,
        kind=MODULES[entry.module][1] if entry.module else "other",
        summary=summary,
        text=text,
        secrets=[SourceSecret(secret) for secret in texts.secrets if secret],
        tags=tags,
        other_names=[alias.plain("name") for alias in aliases if alias.plain("name")],
        properties=properties,
        parent=parent.key if parent and parent is not entry else None,
        folder=entry.folder,
        private=entry.is_private,
        main_picture=picture,
        pins=pins_of(texts),
        resolved=entry.module == "quest"
        and (entry.outer.flag("is_completed") or entry.outer["status_id"] == "2"),
    )


def _tags(export: Export, entry: Entry) -> tuple[list[str], list[SourceProperty]]:
    """A tag that players could not see becomes a private property."""
    names, secret = [], []
    for number in dict.fromkeys(row["tag_id"] for row in entry.entity.rows("entityTags")):
        tag = export.in_module("tag", number)
        if tag and tag.is_secret_tag:
            secret.append(SourceProperty("Tag", str(PageMarker(tag.key)), private=True))
        elif tag:
            names.append(tag.title[:LONGEST_COPIED])
    return names, secret


def _main_picture(texts: Texts) -> str | None:
    entity = texts.entry.entity
    key = texts.export.picture_of(entity)
    if key is None and (entity["image_uuid"] or entity["image_path"]):
        texts.warn("Its picture is not in the export.")
    if key is not None and key in texts.export.secret_pictures and not texts.entry.is_private:
        texts.secrets.append(str(PictureMarker(key)))
        return None
    return key
