from collections import defaultdict
from collections.abc import Iterable

from django.dispatch import Signal

from campaign.models import Change, Recorded
from campaign.recording.keys import model_and_id

# Sent once an action or an undo has saved changes to rows, or deleted them. The sender is their model,
# and the arguments are `campaign_id`, `row_ids` and `columns`, the names of those that changed in each.
rows_changed = Signal()


def tell_of(changes: Iterable[Change], campaign_id: int) -> None:
    """Rows that changed alike go together, as one action may change thousands."""
    alike: dict[tuple[type[Recorded], frozenset[str]], list[int]] = defaultdict(list)
    for change in changes:
        if change["before"]:
            model, row_id = model_and_id(change["row"])
            alike[model, frozenset(change["before"])].append(row_id)
    for (model, columns), row_ids in alike.items():
        rows_changed.send(model, campaign_id=campaign_id, row_ids=row_ids, columns=columns)
