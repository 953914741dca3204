"""A folder becomes a parent page."""

from dataclasses import replace

from wiki.moving import limits
from wiki.moving.shapes import Refused, SourcePage
from wiki.moving.sources.vault.links import PAGE_FILE, key_of


def filed(pages: dict[str, SourcePage], around: str) -> list[SourcePage]:
    """`pages` are by path. A note that is named like its folder, inside it or beside it, is its page."""
    folders = _folders(pages)
    notes = {PAGE_FILE.sub("", path).lower(): path for path in pages}
    # By folder, the path of its page. A folder with no note has its own, with a last slash.
    page_of = {
        folder: notes.get(f"{folder}/{_name(folder)}".lower()) or notes.get(folder.lower()) or f"{folder}/"
        for folder in folders
    }
    if home := notes.get(_name(around).lower()):
        page_of[""] = home
    folder_of = {path: folder for folder, path in sorted(page_of.items())}
    # A folder's name is as secret as all that is in it.
    shown = _folders({path: page for path, page in pages.items() if not page.private})
    made = {
        path: SourcePage(
            key=key_of(path), title=_name(folder).strip() or "Folder", private=folder not in shown
        )
        for folder, path in page_of.items()
        if path not in pages
    }
    result = []
    for path, page in sorted((pages | made).items(), key=lambda each: _precedence(each[0])):
        above = page_of.get(_above(folder_of.get(path, path)))
        if above == path and folder_of[path]:
            above = page_of.get(_above(_above(folder_of[path])))
        parent = page.parent or (key_of(above) if above and above != path else None)
        result.append(replace(page, parent=parent, folder=folder_of.get(path, _above(path))))
    return result


def _folders(pages: dict[str, SourcePage]) -> set[str]:
    folders: set[str] = set()
    for path in pages:
        while (path := _above(path)) and path not in folders:
            folders.add(path)
        if len(folders) > limits.MOST_PAGES:
            raise Refused(f"With its folders, it has more than the limit of {limits.MOST_PAGES:,} pages.")
    return folders


def _precedence(path: str) -> tuple[str, int, str]:
    """Of pages with one title the first gets the name, so notes come before folders, from the top down."""
    return (
        PAGE_FILE.sub("", _name(path.rstrip("/"))).lower(),
        path.count("/") + path.endswith("/") * len(path),
        path,
    )


def _above(path: str) -> str:
    return path.rpartition("/")[0]


def _name(path: str) -> str:
    return path.rpartition("/")[2]
