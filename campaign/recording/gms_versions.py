"""The GM's version of a row is in no entry, so an undo raises it here."""

from collections import defaultdict

from campaign.models import Entry
from campaign.models.gms_part import WithGmsPart
from campaign.recording.keys import model_and_id


def raise_gms_versions(undo: Entry) -> None:
    """Or a form that still shows the undone text would pass as up to date."""
    in_gms_part: dict[type[WithGmsPart], list[int]] = defaultdict(list)
    edited: dict[type[WithGmsPart], list[int]] = defaultdict(list)
    for change in undo.changes:
        model, row_id = model_and_id(change["row"])
        if issubclass(model, WithGmsPart) and (columns := (change["after"] or {}).keys()):
            if columns & model.gms_columns:
                in_gms_part[model].append(row_id)
            elif "version" in columns:
                edited[model].append(row_id)
    for model, ids in in_gms_part.items():
        model._default_manager.filter(pk__in=ids).update(gm_version=undo.seq)
    for model, ids in edited.items():
        # Its `version` may have gone back to below the GM's.
        model._default_manager.filter(pk__in=ids, gm_version__gt=0).update(gm_version=undo.seq)
