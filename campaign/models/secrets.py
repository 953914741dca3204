from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Self

from django.db.models import Q

from campaign.models.rows import GameRow


class Concealable(GameRow):
    """A row that can become a secret after the table has seen it. See `campaign.recording.secrecy`."""

    class Meta:
        abstract = True

    def mentions(self) -> Q:
        """Which entries are about this row, and are hidden with it. Their undos go along unasked."""
        return Q(**{f"data__{self._meta.model_name}": self.pk})

    @classmethod
    def mentions_of(cls, rows: Sequence[Self]) -> Q:
        """`mentions`, for one row or many. SQLite refuses a thousand conditions, but takes a long list."""
        if cls.mentions is Concealable.mentions:
            return Q(**{f"data__{cls._meta.model_name}__in": [row.pk for row in rows]})
        return reduce(or_, (row.mentions() for row in rows))
