"""The GM's version of a row is in no entry, so an undo or an import raises it here."""

from collections import defaultdict
from collections.abc import Iterable

from campaign.models import Change
from campaign.models.gms_part import WithGmsPart
from campaign.recording.keys import model_and_id


def raise_gms_versions(changes: Iterable[Change], seq: int) -> None:
    """Or a form that still shows the earlier text would pass as up to date."""
    in_gms_part: dict[type[WithGmsPart], list[int]] = defaultdict(list)
    edited: dict[type[WithGmsPart], list[int]] = defaultdict(list)
    for change in changes:
        model, row_id = model_and_id(change["row"])
        if issubclass(model, WithGmsPart) and (columns := (change["after"] or {}).keys()):
            if columns & model.gms_columns:
                in_gms_part[model].append(row_id)
            elif "version" in columns:
                edited[model].append(row_id)
    for model, ids in in_gms_part.items():
        model._default_manager.filter(pk__in=ids).update(gm_version=seq)
    for model, ids in edited.items():
        # Its `version` may have gone back to below the GM's.
        model._default_manager.filter(pk__in=ids, gm_version__gt=0).update(gm_version=seq)
