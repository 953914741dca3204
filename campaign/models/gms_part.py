from typing import ClassVar

from django.db import models

from campaign.models.rows import GameRow, Recorded, Versioned, Viewer


class WithGmsPart(GameRow, Versioned):
    """A row that players see, though not all of it. An edit of the GM's part alone leaves `version` be."""

    # The number of the entry that last changed the GM's part. It never goes back, so undo need not know it.
    gm_version = models.PositiveIntegerField(default=0)

    gms_columns: ClassVar[frozenset[str]] = frozenset({"gm_note"})
    unrecorded = (*GameRow.unrecorded, "gm_version")

    class Meta:
        abstract = True


def version_for(row: Recorded, viewer: Viewer) -> int:
    """The version that this member reads, and names in an edit."""
    assert isinstance(row, Versioned)
    if viewer.is_gm and isinstance(row, WithGmsPart):
        return max(row.version, row.gm_version)
    return row.version
