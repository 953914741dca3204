from django.db.models import Q

from campaign.models.rows import GameRow


class Concealable(GameRow):
    """A row that can become a secret after the table has seen it. See `campaign.recording.secrecy`."""

    class Meta:
        abstract = True

    def mentions(self) -> Q:
        """Which entries are about this row, and are hidden with it. Their undos go along unasked."""
        return Q(**{f"data__{self._meta.model_name}": self.pk})
