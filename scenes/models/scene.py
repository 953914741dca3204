from typing import ClassVar

from django.db import models
from django.db.models import Q

from campaign.models import Concealable, GameRow, GameText, Json, Picture, Viewer
from campaign.models.gms_part import WithGmsPart
from heroes.models import Hero
from scenes.kinds import BoardEntry, SceneEntry
from scenes.shapes import Parting
from wiki.models import Note


class SceneStatus(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    ENDED = "ended"


class Scene(Concealable, WithGmsPart):
    title = models.CharField(max_length=200)
    place = models.CharField(max_length=200, blank=True)
    description = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    image = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=SceneStatus, default=SceneStatus.PREPARED)
    # It is played between games, and starts no play session.
    downtime = models.BooleanField(default=False)
    # Its place among the prepared scenes.
    position = models.PositiveIntegerField(default=0)
    # The number of the entry that started it.
    started = models.PositiveIntegerField(null=True, blank=True)

    # Set by `scenes.queries.board.scene_loaders`: its Heroes, and the pages that the viewer knows of.
    parts: list["Part"]
    pages: list["ScenePage"]

    class Meta:
        indexes = [models.Index(fields=["campaign", "status"])]

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return ~Q(status=SceneStatus.PREPARED)

    def mentions(self) -> Q:
        """For when its start is undone. What a Hero did meanwhile, and still stands, is no secret."""
        return Q(scene=self.id) & (Q(undone=True) | Q(kind__in=[*SceneEntry, *BoardEntry]))

    @property
    def is_prepared(self) -> bool:
        return self.status == SceneStatus.PREPARED

    @property
    def is_running(self) -> bool:
        return self.status == SceneStatus.RUNNING


class InScene(GameRow):
    """Something that belongs to a scene, and is secret for as long as that is only prepared."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="%(class)s_rows")

    # A copy of its scene gets this row just as it is. Higher packages set it.
    copied_as_is: ClassVar[bool] = False

    class Meta:
        abstract = True

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return ~Q(scene__status=SceneStatus.PREPARED)


class Part(InScene):
    """A Hero's place in a scene's cast. It is gone once they leave."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    # A scene starts only once for each Hero, however often they rejoin.
    begun = models.BooleanField(default=False)
    # None unless they have left, and not come back yet.
    left_with: "models.JSONField[Parting | None, Parting | None]" = Json(
        holds=Parting | None, null=True, blank=True
    )

    most = None


class PageRole(models.TextChoices):
    PLACE = "place"
    CAST = "cast"


class ScenePage(InScene):
    """A page that a scene names: where it is, or someone or something that is there."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=PageRole, default=PageRole.CAST)
    # The players are not to know that the page is in this scene, even if they can read it.
    hidden = models.BooleanField(default=False)

    copied_as_is = True
    most = None

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return super().open_to(player) & Q(hidden=False, note__in=Note.seen_by(player))

    @property
    def is_place(self) -> bool:
        return self.role == PageRole.PLACE
