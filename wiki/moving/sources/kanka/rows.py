"""An object of Kanka's JSON, in which any value may be missing or of another type."""

from collections.abc import Iterable
from html import unescape

from wiki.moving.sources.values import as_words, storable

_NO = ("", "0", "False", "false")
# "All" and "Members". The others are for admins or the author.
_FOR_THE_TABLE = ("1", "5")


class Row:
    def __init__(self, value: object) -> None:
        self._values = value if isinstance(value, dict) else {"entry": value}
        # A value may be long, and be mentioned many times.
        self._words: dict[str, str] = {}
        self._plain: dict[str, str] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def __getitem__(self, name: str) -> str:
        """Ids and numbers too are compared as text."""
        if name not in self._words:
            self._words[name] = as_words(self._values.get(name)).strip()
        return self._words[name]

    def plain(self, name: str) -> str:
        """Kanka stores names with HTML's entities."""
        if name not in self._plain:
            self._plain[name] = " ".join(storable(unescape(self[name])).split())
        return self._plain[name]

    def flag(self, name: str) -> bool:
        return self[name] not in _NO

    def row(self, name: str) -> "Row":
        return Row(self._values.get(name))

    def rows(self, *names: str) -> list["Row"]:
        """Kanka writes some lists under two names, and PHP writes a list with gaps as an object."""
        found: list[object] = []
        for value in map(self._values.get, names):
            if isinstance(value, dict) and all(key.isdecimal() for key in value):
                found += value.values()
            elif value:
                found += value if isinstance(value, list) else [value]
        # Of something that is no object, nothing says that the table may see it.
        return [Row(each if isinstance(each, dict) else {"entry": each, "is_private": 1}) for each in found]

    def number(self, name: str) -> int:
        return int(self[name]) if self[name].removeprefix("-").isdecimal() and len(self[name]) < 12 else 0

    @property
    def is_secret(self) -> bool:
        """A mark that is not known to be for the table counts as the GM's."""
        if "visibility_id" in self and self["visibility_id"] not in _FOR_THE_TABLE:
            return True
        return self.flag("is_private") or (
            "visibility_id" not in self and self["visibility"] not in ("", "all", "members")
        )


def in_order(rows: Iterable[Row], by: str = "position") -> list[Row]:
    return sorted(rows, key=lambda row: row.number(by))
