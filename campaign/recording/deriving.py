"""Deriving what an import or an upgrade has left underived. See `Recorded.derived`."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from django.db.models import QuerySet

from campaign.models import Member, Recorded
from campaign.recording.keys import recorded_models
from campaign.recording.recorder import lock_campaign
from campaign.recording.transactions import give_way, writing

# Few enough that other tables get their turn at SQLite's one writer.
BATCH = 10


def derive_missing(
    campaign_id: int | None = None, turn: Callable[[], AbstractContextManager[object]] = writing
) -> None:
    """For one campaign, or all. Each batch is written in a `turn`, so a run that is cut short can go on."""
    for model, rows in _underived():
        if campaign_id is not None:
            rows = rows.filter(campaign=campaign_id)
        ids = list(rows.values_list("id", flat=True))
        for start in range(0, len(ids), BATCH):
            with turn():
                if campaign_id is not None:
                    # Or this could write what it derived from a text that an edit has just replaced.
                    lock_campaign(campaign_id)
                model.derive(model._default_manager.filter(pk__in=ids[start : start + BATCH]))
            give_way()


def derive_put_off() -> None:
    """For the chores, in case the server stopped just after a large action."""
    for _, rows in _underived():
        for campaign_id in set(
            rows.filter(campaign__in=Member.seated_campaigns()).values_list("campaign", flat=True)
        ):
            derive_missing(campaign_id)


def _underived() -> Iterator[tuple[type[Recorded], QuerySet]]:
    for model in recorded_models().values():
        if model.derived:
            yield model, model._default_manager.filter(**{model.derived[0]: ""})
