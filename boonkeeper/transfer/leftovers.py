"""Clears away imports that failed, or whose server was killed."""

from datetime import timedelta

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from boonkeeper.transfer.layout import Model, later_links, models_with_ids, row_models
from boonkeeper.transfer.models import Import
from campaign.models import Campaign, Entry
from campaign.recording.transactions import writing

# An import reports twice a second, but may wait a while for a busy database.
SILENCE = timedelta(minutes=2)
BATCH = 200


def give_up_all() -> None:
    """They stop showing as under way at once. `clear_silent` deletes their rows later."""
    under_way = Import.objects.exclude(user=None)
    if under_way.exists():
        with writing():
            under_way.update(user=None)


def clear_silent() -> None:
    silent = Import.objects.filter(Q(alive_at__lt=timezone.now() - SILENCE) | Q(user=None))
    for import_id in list(silent.values_list("id", flat=True)):
        clear(import_id)


def clear(import_id: int) -> None:
    """Delete all that an import has written, unless it has finished."""
    unfinished = Import.objects.filter(pk=import_id)
    with writing():
        # From here on the import cannot finish, even if it is still running somewhere.
        if not unfinished.update(user=None):
            return
        campaign_id = unfinished.get().campaign_id
    if campaign_id:
        _delete_rows(campaign_id)
    with writing():
        unfinished.delete()
        Campaign.objects.filter(pk=campaign_id or 0).delete()


def _delete_rows(campaign_id: int) -> None:
    for model in models_with_ids():
        whose = {"pk": campaign_id} if model is Campaign else {"campaign": campaign_id}
        if links := later_links(model):
            with writing():
                model._default_manager.filter(**whose).update(**dict.fromkeys(links, None))
    last_first: list[Model] = [Entry, *reversed(row_models())]
    for model in last_first:
        rows = model._default_manager.filter(campaign=campaign_id)
        while batch := list(rows.values_list("id", flat=True)[:BATCH]):
            with writing():
                # Whatever pointed to these rows has gone before them, so there is nothing to collect.
                model._default_manager.filter(pk__in=batch)._raw_delete(connection.alias)
