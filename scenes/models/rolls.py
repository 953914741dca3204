from collections.abc import Mapping

from django.db import models
from django.db.models import Q

from campaign.models import Concealable, Json, Refs, Viewer
from heroes.models import Belonging, Hero, Recovery
from scenes.kinds import RollEntry, SceneEntry
from scenes.models.challenges import Challenge
from scenes.models.scene import InScene, Scene
from scenes.models.sources import Circumstance
from scenes.shapes import Card, Strategy

# The entries that settle the open rolls of the Heroes whom they name.
_SETTLING_KINDS = (
    RollEntry.ROLL,
    SceneEntry.SCENE_STARTED,
    SceneEntry.SCENE_JOINED,
    SceneEntry.SCENE_LEFT,
    SceneEntry.SCENE_ENDED,
    RollEntry.JOB_ENDED,
)


class RollStatus(models.TextChoices):
    OPEN = "open"
    SETTLED = "settled"


class Roll(Concealable):
    # A recovery roll may have none.
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    helpers = Refs(to="hero")
    challenge = models.ForeignKey(Challenge, models.CASCADE, null=True, blank=True, related_name="+")
    recovery = models.ForeignKey(Recovery, models.CASCADE, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=RollStatus, default=RollStatus.OPEN)
    hidden = models.BooleanField(default=False)
    audience = Refs(to="member")
    # Its number in the history.
    entry = models.PositiveIntegerField()
    # Its number among the scene's actions. None if it took no action.
    action = models.PositiveIntegerField(null=True, blank=True)
    # Props that their owners will sacrifice when it is settled.
    pledged = Refs(to="prop")
    # The Consequences that each of the team is to take. None until they share them out.
    shares: "models.JSONField[list[int] | None, list[int] | None]" = Json(
        holds=list[int] | None, null=True, blank=True
    )
    created = models.ForeignKey(Circumstance, models.CASCADE, null=True, blank=True, related_name="+")
    # The dice and the result, with names as they were.
    card: "models.JSONField[Card, Card]" = Json(holds=Card)

    most = None

    class Meta:
        indexes = [models.Index(fields=["campaign", "status"])]

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(hidden=False) | Q(audience__has=player.id)

    @property
    def team(self) -> list[int]:
        """The ids of its Heroes, the roller first."""
        return [self.hero_id, *self.helpers]

    @property
    def is_open(self) -> bool:
        return self.status == RollStatus.OPEN

    def undo_blockers(self, before: Mapping[str, object] | None, member: Viewer) -> Q:
        """It cannot be open again after anything that would have settled it."""
        if not before or before.get("status") != RollStatus.OPEN:
            return Q()
        theirs = Q(*(Q(heroes__has=hero) for hero in self.team), _connector=Q.OR)
        return theirs & Q(kind__in=_SETTLING_KINDS) | Q(kind=SceneEntry.SCENE_ENDED, scene=self.scene_id)


class Offer(InScene):
    """A Hero's offer to work together on another's next roll."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    to = models.ForeignKey(Hero, models.CASCADE, related_name="+")

    most = None


class Planning(Belonging):
    """A Hero has made their planning roll for the present job."""

    travels = False


class SavedStrategy(Belonging):
    name = models.CharField(max_length=200)
    intent = models.TextField(blank=True)
    strategy: "models.JSONField[Strategy, Strategy]" = Json(holds=Strategy, default=dict, blank=True)

    travels = False

    class Meta:
        verbose_name = "saved Strategy"
        verbose_name_plural = "saved Strategies"

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(hero__owner=player.id)
