from django.db import models

from campaign.models import GameRow, Versioned
from heroes.models.edge_design import EdgeDesign


class GrantKind(models.TextChoices):
    TALENT = "talent", "Talent"
    EDGE = "edge", "Edge"


class Grant(GameRow, Versioned, EdgeDesign):
    """A tier 1 Talent or an Edge that each new Hero starts with. A Talent has only a name and description."""

    kind = models.CharField(max_length=10, choices=GrantKind)
    name = models.CharField(max_length=200)

    most = 20

    @property
    def is_edge(self) -> bool:
        return self.kind == GrantKind.EDGE
