"""Rules that span columns or rows. They must hold now, and in each state that undo can bring back."""

from collections import defaultdict
from typing import Any

from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import name_of, self_links
from boonkeeper.transfer.sense import RULES, gist

LONGEST_CHAIN = 500


class Watch:
    """Keeps only the columns that a rule looks at, under the file's own ids."""

    def __init__(self) -> None:
        self._rows: dict[Any, dict[int, dict[str, Any]]] = defaultdict(dict)
        self._undos: list[tuple[Any, int, dict[str, Any], int]] = []
        self._columns: dict[Any, set[str]] = {}

    def holding(self, model: Any, row: dict[str, Any]) -> None:
        if watched := self._watched(model, row):
            self._rows[model][row["id"]] = watched

    def undoing(self, model: Any, row_id: int, before: dict[str, Any], seq: int) -> None:
        if watched := self._watched(model, before):
            self._undos.append((model, row_id, watched, seq))

    def check(self) -> None:
        for model, rows in self._rows.items():
            for row_id in rows:
                self._check(model, row_id, "")
        for model, row_id, before, seq in reversed(self._undos):
            self._rows[model][row_id] |= before
            self._check(model, row_id, f", as it was before entry {seq},")

    def _watched(self, model: Any, values: dict[str, Any]) -> dict[str, Any]:
        if model not in self._columns:
            ruled = (column for rule in RULES.get(name_of(model), ()) for column in rule.columns)
            self._columns[model] = {*ruled, *self_links(model)}
        return {column: gist(column, values[column]) for column in self._columns[model] if column in values}

    def _check(self, model: Any, row_id: int, when: str) -> None:
        rows = self._rows[model]
        complaints = [
            rule.complaint for rule in RULES.get(name_of(model), ()) if not rule.holds(rows[row_id])
        ]
        if any(_circles(rows, row_id, column) for column in self_links(model)):
            complaints.append(f"leads round in a circle, or through more than {LONGEST_CHAIN} others")
        if complaints:
            raise Misfit(complaints[0]).in_record(f"{model._meta.verbose_name} {row_id}{when}")


def _circles(rows: dict[int, dict[str, Any]], row_id: int, column: str) -> bool:
    for _ in range(LONGEST_CHAIN + 1):
        row_id = rows[row_id][column]
        if row_id not in rows:
            return False
    return True
