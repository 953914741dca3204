"""An uploaded file, sorted into a scratch database on disk, so that its keys may come in any order."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from boonkeeper.transfer.faults import BadFile, Misfit
from boonkeeper.transfer.layout import FORMAT, MARK, key_of, named_models
from boonkeeper.transfer.limits import MOST_RECORDS
from boonkeeper.transfer.reading import DECODER, NOT_OURS, Reader
from campaign.models import Entry
from campaign.web.fields import LARGEST_ID
from campaign.web.strict import UNSTORABLE

HEAD = ("format", MARK, "exported_by", "campaign")
WRONG_KIND = {
    "hero": "That file holds one Hero. Bring it in from a campaign's Heroes page.",
    "campaign": "That file holds a whole campaign. Import it from your list of campaigns.",
}
# Only an escape can bring in a NUL or half a surrogate pair.
SUSPECT = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


class Document:
    def __init__(self, scratch: sqlite3.Connection) -> None:
        self.head: dict[str, Any] = {}
        self.counts: Counter[str] = Counter()
        self.lists: set[str] = set()
        self.digest = ""
        self._scratch = scratch

    def fill(self, reader: Reader, tick: Callable[[int], None]) -> None:
        self._scratch.execute("CREATE TABLE record (list TEXT, number INTEGER, text TEXT)")
        self._scratch.execute("CREATE INDEX in_order ON record (list, number)")
        self._scratch.executemany("INSERT INTO record VALUES (?, ?, ?)", self._sorted(reader, tick))
        self.lists = {key for key, listed in reader.keys.items() if listed}
        self.digest = reader.digest.hexdigest()

    def _sorted(self, reader: Reader, tick: Callable[[int], None]) -> Iterator[tuple[str, int | None, str]]:
        known = set(map(key_of, (*named_models().values(), Entry)))
        for count, (key, value, text) in enumerate(reader.records()):
            if count > MOST_RECORDS:
                raise BadFile(f"That file is too large: it has over {MOST_RECORDS:,} rows and entries.")
            if count % 50 == 0:
                tick(reader.bytes_read)
            if not reader.keys[key]:
                if key in HEAD:
                    self.head[key] = text
                continue
            self.counts[key] += 1
            if key in known:
                number = value.get("seq" if key == "history" else "id") if isinstance(value, dict) else None
                yield key, number if type(number) is int and 0 < number <= LARGEST_ID else None, text

    def check_kind(self, kind: str) -> None:
        """Before all else: a foreign or newer file must not be called damaged."""
        mark, number = self.value(MARK), self.value("format")
        if type(number) is int and number > FORMAT and (mark or self.head.keys() == {"format"}):
            raise BadFile(
                f"That file is in format {str(number)[:12]}, from a newer Boonkeeper. "
                f"This server reads format {FORMAT}, so update it first."
            )
        if mark not in tuple(WRONG_KIND):
            raise BadFile(f"{NOT_OURS}.")
        if mark != kind:
            raise BadFile(WRONG_KIND[mark])
        if type(number) is not int or number != FORMAT:
            raise BadFile(f"The file is damaged: its “format” must be the number {FORMAT}.")

    def value(self, key: str) -> Any:
        try:
            return _parsed(self.head[key]) if key in self.head else None
        except Misfit as misfit:
            raise misfit.in_record(f"“{key}”") from None

    def numbers(self, model: Any) -> list[int]:
        """The ids of a model's rows, or the numbers of the entries, in order."""
        key = key_of(model)
        if key not in self.lists:
            raise BadFile(f"The file is damaged: its “{key}” list is missing.")
        found = self._scratch.execute("SELECT number FROM record WHERE list = ? ORDER BY number", [key])
        numbers = [number for (number,) in found]
        if None in numbers or len(set(numbers)) < len(numbers):
            column = "seq" if model is Entry else "id"
            raise BadFile(
                f"The file is damaged: each item of “{key}” needs a number of its own as “{column}”."
            )
        return numbers

    def each(self, model: Any, handle: Callable[[dict[str, Any]], None]) -> None:
        """Hand over a model's records in order. A `Misfit` becomes a refusal that names the record."""
        query = "SELECT number, text FROM record WHERE list = ? ORDER BY number"
        for number, text in self._scratch.execute(query, [key_of(model)]):
            try:
                handle(_parsed(text))
            except Misfit as misfit:
                raise misfit.in_record(f"{model._meta.verbose_name} {number}") from None


@contextmanager
def opened(read: Callable[[int], bytes], kind: str, tick: Callable[[int], None]) -> Iterator[Document]:
    """`tick` hears how many bytes have been read."""
    # With no name, SQLite makes a temporary file that goes when the process does, however it ends.
    with closing(sqlite3.connect("")) as scratch:
        document = Document(scratch)
        document.fill(Reader(read), tick)
        document.check_kind(kind)
        yield document


def _parsed(text: str) -> Any:
    try:
        value = DECODER.decode(text)
    except RecursionError:
        raise Misfit("is nested too deeply") from None
    waiting = [value] if SUSPECT.search(text) else []
    while waiting:
        part = waiting.pop()
        if isinstance(part, dict | list):
            waiting += [*part, *part.values()] if isinstance(part, dict) else part
        elif isinstance(part, str) and UNSTORABLE.search(part):
            raise Misfit("holds a character that cannot be stored")
    return value
