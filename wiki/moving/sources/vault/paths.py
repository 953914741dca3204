"""Which file a link leads to, by Obsidian's rules."""

import posixpath
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).lower()


def _starting(ordered: list[tuple[str, str]], start: str) -> list[str]:
    """Of sorted pairs, the second part of each whose first begins so."""
    first, last = (bisect_left(ordered, (bound,)) for bound in (start, f"{start}\U0010ffff"))
    return [path for _, path in ordered[first:last]]


class Paths:
    def __init__(self, paths: Iterable[str], around: str) -> None:
        self._exact = set(paths)
        self._whole = {_folded(path): path for path in sorted(self._exact, reverse=True)}
        # Backwards, so that those which end alike stand together. A link may name the folder around them all.
        self._backwards = sorted((_folded(f"/{around}/{path}")[::-1], path) for path in self._exact)
        # Many files may have one name, and many pages link to it.
        self._ending = cache(self._find_ending)
        self._nearest = cache(self._find_nearest)

    def find(self, link: str, folder: str) -> str | None:
        """`folder` is the linking page's."""
        link = link.strip()
        names = [link, f"{link}.md"] if "." in link.rpartition("/")[2] else [f"{link}.md"]
        return next(filter(None, (self._file(name, folder) for name in names)), None) if link else None

    def _file(self, link: str, folder: str) -> str | None:
        relative = link.startswith(("./", "../"))
        path = posixpath.normpath(f"/{folder}/{link}" if relative else link).lstrip("/")
        if whole := (path if path in self._exact else self._whole.get(_folded(path))):
            return whole
        if link.startswith("/"):
            return None
        ending = _folded(path)
        return self._nearest(ending, folder) or self._nearest(ending, "")

    def _find_ending(self, ending: str) -> list[tuple[str, str]]:
        return sorted((path, path) for path in _starting(self._backwards, f"/{ending}"[::-1]))

    def _find_nearest(self, ending: str, folder: str) -> str | None:
        inside = _starting(self._ending(ending), f"{folder}/" if folder else "")
        return min(inside, key=lambda path: (path.count("/"), len(path)), default=None)
