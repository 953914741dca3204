"""The form of an upgrade step. A migration can use one too, so this knows no model."""

from contextlib import suppress
from typing import Any

# A record, or a part of one.
Values = dict[str, Any]


def unless_damaged() -> suppress:
    """Run a step inside this. A record that it trips over is passed on as it is.

    A file's records have not been checked yet, and the checks will say what is wrong. A database can hold
    an odd entry from an edited file, which must not keep the server from starting.
    """
    return suppress(ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class Step:
    """Changes records in place, from one format to the next. Override what the change needs.

    One is made for each campaign or file.
    """

    # Whether `study` must be shown the whole history before anything is changed.
    needs_history = False

    def __init__(self) -> None:
        # How many values `_set` has changed, so that a migration saves only the records that need it.
        self.mended = 0

    def study(self, entry: Values) -> None:
        """Learn from one entry. They come oldest first."""

    def row(self, model: str, row_id: int, values: Values) -> None:
        """Upgrade a row, or one side of a change to it, which may hold only some of its columns."""

    def entry(self, entry: Values) -> None:
        """Upgrade an entry's own columns."""

    def entry_and_changes(self, entry: Values) -> None:
        self.entry(entry)
        for change in entry["changes"]:
            model, row_id = change["row"].split(":")
            for values in (change["before"], change["after"]):
                if values is not None:
                    self.row(model, int(row_id), values)

    def _set(self, holder: Values, key: str, value: object) -> None:
        if holder[key] != value:
            holder[key] = value
            self.mended += 1
