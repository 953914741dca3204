"""The reader of TiddlyWiki 5: its one HTML file, or its JSON export."""

from collections.abc import Iterator
from dataclasses import replace

from wiki.moving.files import Files, check_page_count
from wiki.moving.shapes import Format, Remark, Source
from wiki.moving.sources.tiddlywiki.contents import Contents
from wiki.moving.sources.tiddlywiki.pages import page_of
from wiki.moving.sources.tiddlywiki.store import Store, find_store

# A TiddlyWiki has no folders. This one lets the GM leave out what only served to draw other pages.
TEMPLATES = "Templates"


def read(files: Files) -> Source | None:
    store = find_store(files)
    if store is None:
        return None
    contents = Contents(store)
    check_page_count(len(contents.pages))
    pages = [page_of(contents, tiddler) for tiddler in contents.pages.values()]
    return Source(
        format=Format.TIDDLYWIKI,
        name=store.text_of("$:/SiteTitle")[:200] or store.file.name,
        pages=[replace(page, folder=TEMPLATES) if contents.is_template(page.key) else page for page in pages],
        pictures=[*contents.pictures.values(), *contents.inline_pictures.found.values()],
        skipped=[*contents.skipped, *_counted(store, contents)],
        warnings=[
            *_unmarked(contents),
            *contents.warnings,
            *contents.noted(),
            *contents.inline_pictures.warnings(),
        ],
    )


def _counted(store: Store, contents: Contents) -> Iterator[Remark]:
    if system := sum(title.startswith("$:/") and title not in contents.pictures for title in store.tiddlers):
        yield Remark("$:/", f"Tiddlers whose titles begin so are TiddlyWiki's own. It has {system:,}.")
    if store.nameless:
        yield Remark(store.file.name, f"An entry without a title is no tiddler. It has {store.nameless:,}.")


def _unmarked(contents: Contents) -> Iterator[Remark]:
    """Some GMs show the table only what they have tagged `public`."""
    not_private = [page for page in contents.pages.values() if not page.is_private]
    unmarked = [page for page in not_private if not page.is_marked_public]
    if 2 * len(unmarked) < len(not_private):
        reason = "Most pages are tagged public, and this one is neither that nor private."
        for page in unmarked:
            yield Remark(page.title, f"{reason} If you follow the source's marks, the table sees it.")
