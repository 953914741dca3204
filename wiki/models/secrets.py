import re
from collections.abc import Iterator, Mapping
from typing import Self

from django.db import models
from django.db.models import Q, QuerySet

from campaign.models import Concealable, GameText, Refs, Versioned, Viewer
from campaign.search import searchable
from wiki.links import LINK
from wiki.models.lookups import Link, links_in
from wiki.models.notes import Note

# A secret that is written as a property, with only links for its value, is a relation:
# "Serves: [[The Guild]]". Each link may have a remark in round brackets, as Kanka's do.
_ONE_LINK = rf"{LINK.pattern}(?: ?\([^()\[\]\n]*+\))?"
_RELATION = re.compile(rf"(?P<name>[^\[\]\n]{{1,200}}): {_ONE_LINK}(?:(?:,? and|[,;]) {_ONE_LINK})*+\.?")


class Secret(Concealable, Versioned):
    """Something about a page that the GM can tell, to the table or to chosen players.

    Telling it does not reveal its page, so a player can know a secret of a page that they cannot see.
    """

    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    text = models.TextField()
    # False once the whole table has been told.
    hidden = models.BooleanField(default=True)
    # The players who have been told while it is hidden.
    known_to = Refs(to="member")
    # If it was imported: a digest of its text as it came.
    source_digest = models.CharField(max_length=32, blank=True, default="")
    words = GameText(blank=True, longest=None)

    derived = ("words",)

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(hidden=False) | Q(known_to__has=player.id)

    @classmethod
    def is_gms_note(cls, before: Mapping[str, object] | None) -> bool:
        """All of a secret is, to a player who has not been told."""
        return True

    @classmethod
    def derive(cls, rows: QuerySet[Self]) -> None:
        secrets = list(rows)
        for secret in secrets:
            cls.objects.filter(pk=secret.pk).update(**secret.derived_columns())
        Link.objects.filter(secret__in=secrets).delete()
        Link.objects.bulk_create(link for secret in secrets if not secret.gone for link in secret.lookups())

    def derived_columns(self) -> dict[str, str]:
        return {"words": searchable(self.text)}

    def lookups(self) -> Iterator[Link]:
        relation = _RELATION.fullmatch(self.text)
        name = relation["name"].strip() if relation else ""
        return links_in(self.text, self.campaign_id, self.note_id, relation=name, secret_id=self.id)
