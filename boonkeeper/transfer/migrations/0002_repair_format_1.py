from collections.abc import Iterator

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import QuerySet

from boonkeeper.transfer.repair import Repair
from boonkeeper.transfer.steps import Values, unless_damaged
from boonkeeper.transfer.undone_reveals import UndoneReveals

BATCH = 200


def in_batches(rows: QuerySet, key: str, *columns: str) -> Iterator[Values]:
    """Each batch is read whole, as SQLite must not be written to while a query is open."""
    last = 0
    while batch := list(rows.filter(**{f"{key}__gt": last}).order_by(key).values(key, *columns)[:BATCH]):
        yield from batch
        last = batch[-1][key]


def repair_campaigns(apps: Apps, schema_editor: object) -> None:
    campaigns = apps.get_model("campaign", "Campaign").objects.filter(system="gnosis")
    for campaign in list(campaigns.values_list("id", flat=True)):
        entries = apps.get_model("campaign", "Entry").objects.filter(campaign=campaign)
        rolls = apps.get_model("scenes", "Roll").objects.filter(campaign=campaign)
        repair = Repair()
        for entry in in_batches(entries, "seq", "kind", "text", "words", "data", "changes"):
            mended = repair.mended
            with unless_damaged():
                repair.study(entry)
            with unless_damaged():
                repair.entry_and_changes(entry)
            if repair.mended > mended:
                entries.filter(seq=entry["seq"]).update(**entry)
        for roll in in_batches(rolls, "id", "card"):
            mended = repair.mended
            with unless_damaged():
                repair.row("roll", roll["id"], roll)
            if repair.mended > mended:
                rolls.filter(id=roll["id"]).update(card=roll["card"])


def hide_undone_reveals(apps: Apps, schema_editor: object) -> None:
    history = apps.get_model("campaign", "Entry").objects
    columns = ("kind", "actor_id", "scene", "hidden", "audience", "undone", "data", "changes")
    for campaign in set(history.filter(kind="undo").values_list("campaign", flat=True)):
        entries, step = history.filter(campaign=campaign), UndoneReveals()
        for entry in in_batches(entries, "seq", *columns):
            with unless_damaged():
                step.study(entry)
        for entry in in_batches(entries, "seq", *columns):
            mended = step.mended
            with unless_damaged():
                step.entry(entry)
            if step.mended > mended:
                entries.filter(seq=entry["seq"]).update(hidden=entry["hidden"], audience=entry["audience"])


class Migration(migrations.Migration):
    dependencies = [("transfer", "0001_initial"), ("scenes", "0001_initial")]

    operations = [
        migrations.RunPython(repair_campaigns, migrations.RunPython.noop),
        migrations.RunPython(hide_undone_reveals, migrations.RunPython.noop),
    ]
