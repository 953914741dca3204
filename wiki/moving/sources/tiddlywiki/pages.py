"""One tiddler becomes one page."""

from collections.abc import Iterator
from dataclasses import replace

from wiki.limits import MOST_TAGS
from wiki.moving.markers import PageMarker, PictureMarker
from wiki.moving.shapes import Remark, SourcePage, SourceProperty, SourceSecret
from wiki.moving.sources.from_html import plain
from wiki.moving.sources.tiddlywiki.contents import KINDS, SUMMARY_FIELDS, Contents, property_name
from wiki.moving.sources.tiddlywiki.marks import names_a_secret
from wiki.moving.sources.tiddlywiki.store import PRIVATE_TAGS, Tiddler, titles_in
from wiki.moving.sources.tiddlywiki.texts import Texts

_SECRET_TAG = "This tag would show players a private page's title, so it becomes a parent or a secret."
_NAMES = ("aliases", "alias")
_MAIN_PICTURE = ("image", "portrait", "picture", "cover", "icon")
_NO_PROPERTY = {"title", "text", "tags", "type", "created", "creator", "modified", "modifier", *_NAMES}
_NO_PROPERTY |= {"bag", "revision", "color", "class", "list-before", "list-after", "tmap.id", "tmap.edges"}


def page_of(contents: Contents, tiddler: Tiddler) -> SourcePage:
    texts = Texts(contents, tiddler)
    text = texts.body()
    for_players = "\n\n".join(filter(None, texts.for_players))
    texts.for_players.clear()
    summaries = [name for name in SUMMARY_FIELDS if tiddler[name].strip() and name not in texts.secret_fields]
    summary_field = summaries[0] if summaries else ""
    pictures = [tiddler[name] for name in _MAIN_PICTURE if tiddler[name] in contents.pictures]
    shown = [
        title for title in pictures if tiddler.title in contents.hidden or not contents.is_private(title)
    ]
    texts.secrets += [str(PictureMarker(title)) for title in pictures if title not in shown]
    for tag in contents.secret_tags.intersection(tiddler.tags):
        contents.note(tag, _SECRET_TAG, tiddler.title)
    parent, memberships = _filing(contents, tiddler)
    page = SourcePage(
        key=tiddler.title,
        title=tiddler.title.strip(),
        kind=_kind(tiddler),
        summary=texts.wikitext(tiddler[summary_field], line=True) if summary_field else "",
        text=text,
        tags=[tag for tag in tiddler.tags if tag not in contents.secret_tags],
        other_names=[name for field in _NAMES for name in titles_in(tiddler[field])],
        properties=[*_properties(texts, without=summary_field), *memberships],
        parent=parent,
        private=tiddler.is_private,
        main_picture=shown[0] if shown else None,
        pictures=shown[1:],
    )
    secrets = [SourceSecret(secret) for secret in texts.secrets + texts.for_players if secret]
    page = replace(page, secrets=secrets, gm_note=texts.unused)
    if not for_players:
        return page
    reason = "It is private but for its passages for players. They also see its title, tags and parent."
    contents.warnings.append(Remark(page.title, reason))
    return _opened(page, for_players)


def _opened(page: SourcePage, for_players: str) -> SourcePage:
    """A private page that has passages for players is theirs to read, and all else in it is secret."""
    lines = [
        SourceProperty("Summary", page.summary),
        SourceProperty("Other names", plain(", ".join(page.other_names))),
        *page.properties,
    ]
    rest = [page.text, *(str(PictureMarker(key)) for key in (page.main_picture, *page.pictures) if key)]
    return replace(
        page,
        private=False,
        text=for_players,
        summary="",
        other_names=(),
        main_picture=None,
        pictures=(),
        tags=[tag for tag in page.tags if tag.casefold() not in PRIVATE_TAGS],
        properties=[replace(line, private=True) for line in lines if line.value],
        secrets=[*(SourceSecret(text) for text in rest if text), *page.secrets],
    )


def _kind(tiddler: Tiddler) -> str:
    return next((kind for kind, tags in KINDS.items() if tags & tiddler.folded_tags), "other")


def _properties(texts: Texts, without: str) -> Iterator[SourceProperty]:
    pages, pictures = texts.contents.pages, texts.contents.pictures
    for field, typed in texts.tiddler.fields.items():
        if field in _NO_PROPERTY or field == without or not typed.strip():
            continue
        titles = [typed] if typed in pages else titles_in(typed)
        private = names_a_secret(field) or field in texts.secret_fields
        if field != "caption" and titles and all(title in pages for title in titles):
            value = ", ".join(str(PageMarker(title, title)) for title in titles)
            private = private or not texts.contents.hidden.isdisjoint(titles)
        elif field in _MAIN_PICTURE and (typed in pictures or typed.startswith("$:/")):
            continue
        else:
            value = texts.wikitext(typed, line=True)
        if value:
            name = field.capitalize() if field in SUMMARY_FIELDS else property_name(field)
            yield SourceProperty(name, value, private)


def _filing(contents: Contents, tiddler: Tiddler) -> tuple[str | None, list[SourceProperty]]:
    """Of the tags that name pages, one is the parent, by choice a place. The others are relations."""
    named = [contents.pages[tag] for tag in tiddler.tags if tag in contents.pages and tag != tiddler.title]
    is_person = _kind(tiddler) == "person"
    groups = {page.title for page in named if is_person and KINDS["faction"] & page.folded_tags}
    holders = [page for page in named if page.title not in groups or _kind(page) == "place"][:MOST_TAGS]
    # Of a district and its city, the district.
    parent = min(
        holders,
        key=lambda page: (
            _kind(page) != "place",
            any(page.title.casefold() in other.folded_tags for other in holders),
        ),
        default=None,
    )
    relations = [
        SourceProperty(
            "Member of" if page.title in groups else "Also under",
            str(PageMarker(page.title)),
            private=page.title in contents.hidden,
        )
        for page in named
        if page is not parent or page.title in groups
    ]
    return parent.title if parent else None, relations
