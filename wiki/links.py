"""What is written between `[[` and `]]`, and the names that it may stand for."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.text import slugify

from campaign.search import fold
from wiki.limits import MOST_FORMER_TITLES

# Some letters fold to 18, and PostgreSQL cannot index long text.
LONGEST_HANDLE = 400
# A title may hold pairs of single brackets, as in [[[NPC] Reeve]].
LINK = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,200}+\]){1,700}+)\]\]")
# After a space, as in "Room #4", the sign is part of the name.
_HEADING_SIGN = re.compile(r"(?<! )#")
_ENDING = re.compile(r"(?:\.md)?(?:~(\d[\d.]{0,20}))?$", re.IGNORECASE)
# Signs with a meaning inside a link. Their full-width forms have none, and fold to the same handle.
_SIGNS = re.compile(r"[\[\]|`\\]|(?<! )#|%(?=%)")
_TO_FULL_WIDTH = 0xFEE0


class Reading(NamedTuple):
    """One way to understand a link."""

    name: str
    heading: str = ""
    folder: str = ""
    # Tells apart pages that share the name: the 57 of [[Inn~57]].
    mark: str = ""


def handle(title: str) -> str:
    """The form in which a link meets a title: letter case and spacing do not matter."""
    return " ".join(fold(title).split())[:LONGEST_HANDLE]


def split_heading(target: str) -> tuple[str, str]:
    """Of several headings, the last is the one that is meant."""
    path, *headings = _HEADING_SIGN.split(target)
    return path.strip(), headings[-1].strip() if headings else ""


def split_mark(path: str) -> tuple[str, str]:
    ending = _ENDING.search(path)
    assert ending is not None
    return path[: ending.start()], ending[1] or ""


def readings(target: str) -> list[Reading]:
    """From the most literal to the least."""
    return [reading for reading in dict.fromkeys(_readings(target)) if reading.name]


def _readings(target: str) -> Iterator[Reading]:
    yield Reading(handle(target))
    path, heading = split_heading(target)
    yield Reading(handle(path), heading)
    path, mark = split_mark(path)
    yield Reading(handle(path), heading, mark=mark)
    folders, _, name = path.rpartition("/")
    yield Reading(handle(name), heading, handle(folders.rpartition("/")[2]), mark)


def bare_title(target: str) -> str:
    """Without folders, heading or mark: the title of the page that a link asks for."""
    path, _ = split_mark(split_heading(target)[0])
    return path.rpartition("/")[2].strip() or path


def stem(target: str) -> str:
    """What a link has in common with any name that it can lead to, so backlinks are looked up by it."""
    return bare_title(handle(target))


def spelled(name: str) -> str:
    """A name as it must be written inside a link."""
    return _SIGNS.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), " ".join(name.split()))


def anchor(heading: str) -> str:
    """The id of a heading, or of a block that is named with `^`."""
    prefix = "block" if heading.startswith("^") else "part"
    return f"{prefix}-{slugify(handle(heading), allow_unicode=True)}"


def as_lines(handles: Iterable[str]) -> str:
    """A column in which `__contains=as_lines([handle])` finds a whole handle."""
    return "".join(f"\n{line}\n" for line in handles)


def with_former(lines: str, name: str) -> str:
    """A column of `as_lines`, with the handle of a name that was just given up. It keeps the latest."""
    kept = [line for line in lines.split("\n") if line not in ("", handle(name))]
    return as_lines([*kept[1 - MOST_FORMER_TITLES :], handle(name)])
