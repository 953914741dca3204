"""An uploaded file, sorted into a scratch database on disk, so that its keys may come in any order."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from boonkeeper.transfer.faults import BadFile, Misfit
from boonkeeper.transfer.layout import FORMAT, MARK, Layout, Model, Record, key_of
from boonkeeper.transfer.limits import MOST_RECORDS
from boonkeeper.transfer.reading import DECODER, NOT_OURS, Reader
from boonkeeper.transfer.upgrades import Upgrade
from campaign.models import Campaign, Entry
from campaign.web.fields import LARGEST_ID
from campaign.web.strict import UNSTORABLE

HEAD = ("format", MARK, "columns", "exported_by", "campaign")
WRONG_KIND = {
    "hero": "That file holds one Hero. Bring it in from a campaign's Heroes page.",
    "campaign": "That file holds a whole campaign. Import it from your list of campaigns.",
}
# Only an escape can bring in a NUL or half a surrogate pair.
SUSPECT = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


# Hears how many bytes have been read, and is called often enough to show that an import is alive.
Tick = Callable[[int], None]


class Document:
    """Its records are handed out as today's format has them, but have yet to be checked."""

    def __init__(
        self, scratch: sqlite3.Connection, reader: Reader, kind: str, layout: Layout, tick: Tick
    ) -> None:
        self.counts: Counter[str] = Counter()
        self._head: dict[str, str] = {}
        self._scratch = scratch
        self._known = {key_of(model) for model in layout if model is not Campaign}
        self._scratch.execute("CREATE TABLE record (list TEXT, number INTEGER, text TEXT)")
        self._scratch.execute("CREATE INDEX in_order ON record (list, number)")
        self._scratch.executemany("INSERT INTO record VALUES (?, ?, ?)", self._sorted(reader, tick))
        self._lists = {key for key, listed in reader.keys.items() if listed}
        self.digest = reader.digest.hexdigest()
        self._upgrade = Upgrade(self._format(kind), self.value("columns"), layout)
        if self._upgrade.needs_history:
            self._study_history(lambda: tick(reader.bytes_read))

    def _study_history(self, still_alive: Callable[[], None]) -> None:
        entries = self._scratch.execute("SELECT text FROM record WHERE list = 'history' ORDER BY number")
        for (text,) in entries:
            # Damage is named when the entry's own turn comes.
            with suppress(Misfit):
                self._upgrade.study(_parsed(text))
            still_alive()

    def _sorted(self, reader: Reader, tick: Tick) -> Iterator[tuple[str, int | None, str]]:
        for count, (key, value, text) in enumerate(reader.records()):
            if count > MOST_RECORDS:
                raise BadFile(f"That file is too large: it has over {MOST_RECORDS:,} rows and entries.")
            if count % 50 == 0:
                tick(reader.bytes_read)
            if not reader.keys[key]:
                if key in HEAD:
                    self._head[key] = text
                continue
            self.counts[key] += 1
            if key in self._known:
                number = value.get("seq" if key == "history" else "id") if isinstance(value, dict) else None
                yield key, number if type(number) is int and 0 < number <= LARGEST_ID else None, text

    def _format(self, kind: str) -> int:
        """Before all else: a foreign or newer file must not be called damaged."""
        mark, number = self.value(MARK), self.value("format")
        if type(number) is int and number > FORMAT and (mark or self._head.keys() == {"format"}):
            raise BadFile(
                f"That file is in format {str(number)[:12]}, from a newer Boonkeeper. "
                f"This server reads formats up to {FORMAT}, so update it first."
            )
        if not isinstance(mark, str) or mark not in WRONG_KIND:
            raise BadFile(f"{NOT_OURS}.")
        if mark != kind:
            raise BadFile(WRONG_KIND[mark])
        if type(number) is not int or number < 1:
            raise BadFile(f"The file is damaged: its “format” must be a number from 1 to {FORMAT}.")
        return number

    def value(self, key: str) -> object:
        try:
            return _parsed(self._head[key]) if key in self._head else None
        except Misfit as misfit:
            raise misfit.in_record(f"“{key}”") from None

    def campaign(self) -> Any:
        campaign = self.value("campaign")
        if isinstance(campaign, dict):
            self._upgrade.apply(Campaign, campaign)
        return campaign

    def unknown_lists(self) -> set[str]:
        return self.counts.keys() - self._known

    def numbers(self, model: Model) -> list[int]:
        """The ids of a model's rows, or the numbers of the entries, in order."""
        key = key_of(model)
        if key not in self._lists and model not in self._upgrade.new_models:
            raise BadFile(f"The file is damaged: its “{key}” list is missing.")
        found = self._scratch.execute("SELECT number FROM record WHERE list = ? ORDER BY number", [key])
        numbers = [number for (number,) in found]
        if None in numbers or len(set(numbers)) < len(numbers):
            column = "seq" if model is Entry else "id"
            raise BadFile(
                f"The file is damaged: each item of “{key}” needs a number of its own as “{column}”."
            )
        return numbers

    def each(self, model: Model, handle: Callable[[Model, Record], None]) -> None:
        """Hand over a model's records in order. A `Misfit` becomes a refusal that names the record."""
        query = "SELECT number, text FROM record WHERE list = ? ORDER BY number"
        for number, text in self._scratch.execute(query, [key_of(model)]):
            try:
                record = _parsed(text)
                self._upgrade.apply(model, record)
                handle(model, record)
            except Misfit as misfit:
                raise misfit.in_record(f"{model._meta.verbose_name} {number}") from None


@contextmanager
def opened(
    read: Callable[[int], bytes], kind: str, layout: Layout, tick: Tick = lambda done: None
) -> Iterator[Document]:
    # With no name, SQLite makes a temporary file that goes when the process does, however it ends.
    with closing(sqlite3.connect("")) as scratch:
        yield Document(scratch, Reader(read), kind, layout, tick)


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
