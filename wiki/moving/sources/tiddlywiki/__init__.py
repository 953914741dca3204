"""The reader of TiddlyWiki 5: its one HTML file, or its JSON export."""

from wiki.moving.files import Files, check_page_count
from wiki.moving.shapes import Format, Remark, Source
from wiki.moving.sources.tiddlywiki.contents import Contents
from wiki.moving.sources.tiddlywiki.pages import page_of
from wiki.moving.sources.tiddlywiki.store import find_store


def read(files: Files) -> Source | None:
    store = find_store(files)
    if store is None:
        return None
    contents = Contents(store)
    check_page_count(len(contents.pages))
    pages = [page_of(contents, tiddler) for tiddler in contents.pages.values()]
    skipped = contents.skipped
    if system := sum(title.startswith("$:/") and title not in contents.pictures for title in store.tiddlers):
        skipped.append(
            Remark("$:/", f"Tiddlers whose titles begin so are TiddlyWiki's own: {system:,} here.")
        )
    if store.nameless:
        skipped.append(
            Remark(store.file.name, f"Entries without a title are no tiddlers: {store.nameless:,} here.")
        )
    return Source(
        format=Format.TIDDLYWIKI,
        name=store.text_of("$:/SiteTitle")[:200] or store.file.name,
        pages=pages,
        pictures=[*contents.pictures.values(), *contents.inline_pictures.found.values()],
        skipped=skipped,
        warnings=contents.warnings + contents.left_out(),
    )
