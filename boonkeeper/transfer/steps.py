"""The form of an upgrade step. A migration can use one too, so this knows no model."""

from typing import Any


class Step:
    """Changes records in place, from one format to the next. Override what the change needs.

    One is made for each campaign or file. A file's records have not been checked yet: where a step trips
    over one, it is passed on as it is, and the checks say what is wrong with it.
    """

    # Whether `study` must be shown the whole history before anything is changed.
    needs_history = False

    def study(self, entry: dict[str, Any]) -> None:
        """Learn from one entry. They come oldest first."""

    def row(self, model: str, row_id: int, values: dict[str, Any]) -> None:
        """Upgrade a row, or one side of a change to it, which may hold only some of its columns."""

    def entry(self, entry: dict[str, Any]) -> None:
        """Upgrade an entry's own columns."""

    def entry_and_changes(self, entry: dict[str, Any]) -> None:
        self.entry(entry)
        for change in entry["changes"]:
            model, row_id = change["row"].split(":")
            for values in (change["before"], change["after"]):
                if values is not None:
                    self.row(model, int(row_id), values)
