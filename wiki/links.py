"""`[[Links]]` between notes."""

import re
from collections.abc import Iterable

from campaign.search import fold

# [[Title]] or [[Title|the words to show]]
LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{0,200}))?\]\]")


def handle(title: str) -> str:
    """The form in which a link meets a title: letter case and spacing do not matter."""
    return " ".join(fold(title).split())


def linked_handles(text: str) -> list[str]:
    # In a table, a link's bar is written with a backslash.
    return sorted({handle(link[1].removesuffix("\\")) for link in LINK.finditer(text)} - {""})


def as_lines(handles: Iterable[str]) -> str:
    """A column in which `__contains=as_lines([handle])` finds a whole handle."""
    return "".join(f"\n{line}\n" for line in handles)
