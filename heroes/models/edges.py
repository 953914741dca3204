from django.db import models

from heroes.models.boons import Boon
from heroes.models.edge_design import EdgeDesign
from heroes.models.grants import Grant
from heroes.models.hero import Purchase


class Edge(Purchase, EdgeDesign):
    # A Boon that must be in the Strategy.
    boon = models.ForeignKey(Boon, models.CASCADE, null=True, blank=True, related_name="+")
    grant = models.ForeignKey(Grant, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "Edge"

    @property
    def doubles_any_boon(self) -> bool:
        return super().doubles_any_boon and self.boon_id is None
