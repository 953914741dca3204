"""What the GM chooses about an import, and the pages that this leaves."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wiki.links import handle
from wiki.moving.shapes import Remark, Source, SourcePage


@dataclass(frozen=True)
class Choices:
    # Every new page is the GM's alone. Otherwise only those that the source marks so.
    hidden: bool = True
    leave_out: Sequence[str] = ()
    tag_kinds: Mapping[str, str] = field(default_factory=dict)
    folder_kinds: Mapping[str, str] = field(default_factory=dict)
    # Whether it updates an earlier import. None leaves that to be recognised.
    again: bool | None = None


def folders_of(page: SourcePage) -> list[str]:
    """Its folder and those around that, from the inside out."""
    names = page.folder.split("/") if page.folder else []
    return ["/".join(names[:depth]) for depth in range(len(names), 0, -1)]


def folder_handle(folder: str) -> str:
    return handle(folder.replace("\\", "/").strip("/ "))


def _tag_handle(tag: str) -> str:
    return handle(tag.lstrip("# "))


def chosen_pages(source: Source, choices: Choices) -> list[SourcePage]:
    """Without the folders left out, and with their kinds. A tag goes before a folder."""
    left_out = set(map(folder_handle, choices.leave_out))
    by_tag = {_tag_handle(tag): kind for tag, kind in choices.tag_kinds.items()}
    by_folder = {folder_handle(folder): kind for folder, kind in choices.folder_kinds.items()}
    pages = []
    for page in source.pages:
        folders = list(map(folder_handle, folders_of(page)))
        if left_out.isdisjoint(folders):
            kinds = [*map(by_tag.get, map(_tag_handle, page.tags)), *map(by_folder.get, folders)]
            pages.append(replace(page, kind=next(filter(None, kinds), page.kind)))
    return pages


def idle_choices(source: Source, choices: Choices) -> Iterator[Remark]:
    """A misspelt folder would otherwise come in without a word."""
    folders = {folder_handle(folder) for page in source.pages for folder in folders_of(page)}
    tags = {_tag_handle(tag) for page in source.pages for tag in page.tags}
    for folder in [*choices.leave_out, *choices.folder_kinds]:
        if folder_handle(folder) not in folders:
            yield Remark(folder, "There is no such folder, so choosing it changes nothing.")
    for tag in choices.tag_kinds:
        if _tag_handle(tag) not in tags:
            yield Remark(tag, "No page has this tag, so choosing it changes nothing.")


def no_room(kind: str, most: int, total: int) -> str:
    return f"A campaign holds at most {most:,} {kind}, and this would make {total:,}. Leave some folders out."
