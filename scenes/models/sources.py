from functools import cached_property

from django.db import models
from django.db.models import Q

from campaign.models import Concealable, Refs, Versioned, Viewer
from heroes.models import Prop, Usable
from scenes.kinds import SceneEntry
from scenes.models.scene import InScene


class Circumstance(InScene, Concealable, Usable, Versioned):
    hidden = models.BooleanField(default=False)
    # The players who know of a hidden one: those in the hidden roll that made it.
    audience = Refs(to="member")
    # The Heroes whose Assess found it. Until it is shared, only they can use it.
    finders = Refs(to="hero")
    # Its scene has ended, and it goes on into the next one that the GM starts.
    carried = models.BooleanField(default=False)

    class Meta:
        verbose_name = "Circumstance"

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return super().open_to(player) & (Q(hidden=False) | Q(audience__has=player.id))

    def mentions(self) -> Q:
        # In format 1, the start of a scene names each Circumstance that it takes over.
        named_by_a_start = Q(
            kind=SceneEntry.SCENE_STARTED, touched__contains=f" {self.key} ", text__contains=" carries over"
        )
        return super().mentions() | named_by_a_start

    @cached_property
    def use(self) -> "Use":
        """How it has been used in its present scene."""
        return next((use for use in self.uses.all() if use.scene_id == self.scene_id), Use())


class Use(InScene):
    """How one Prop or Circumstance has been used in one scene. With no row, it has not been."""

    prop = models.ForeignKey(Prop, models.CASCADE, null=True, blank=True, related_name="+")
    circumstance = models.ForeignKey(Circumstance, models.CASCADE, null=True, blank=True, related_name="uses")
    free_use_spent = models.BooleanField(default=False)
    activated_for = Refs(to="hero")

    most = None
