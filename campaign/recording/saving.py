"""Writing what an entry changed, which may be thousands of rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from campaign.models import Recorded

# How many rows are in memory at once while they are derived.
DERIVED_AT_ONCE = 200


def write_changes(updates: Sequence[tuple[Recorded, Mapping[str, object]]], made: Sequence[Recorded]) -> None:
    """Store each row's new values, and derive what follows from them and from the rows just `made`."""
    # Only neighbours share a statement, as a unique constraint may depend on the order.
    for (model, values), alike in groupby(updates, key=lambda update: (type(update[0]), update[1])):
        model._default_manager.filter(pk__in=[row.pk for row, _ in alike]).update(**values)

    changed = {row: frozenset(values) for row, values in updates}
    changed |= {row: frozenset(row.recorded_columns()) for row in made}
    groups: dict[tuple[type[Recorded], frozenset[str]], list[int]] = defaultdict(list)
    for row, columns in changed.items():
        if row.derived:
            groups[type(row), columns].append(row.pk)
    for (model, columns), ids in groups.items():
        for start in range(0, len(ids), DERIVED_AT_ONCE):
            rows = model._default_manager.filter(pk__in=ids[start : start + DERIVED_AT_ONCE])
            model.derive_after(rows, columns)
