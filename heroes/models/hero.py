from django.db import models

from campaign.models import GameRow, Member, Picture, Ref, Versioned
from rulebook.terms import ATTRIBUTES


class HeroStatus(models.TextChoices):
    DRAFT = "draft"
    READY = "ready"
    RETIRED = "retired"


class Hero(GameRow, Versioned):
    owner = models.ForeignKey(Member, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=HeroStatus, default=HeroStatus.DRAFT)
    name = models.CharField(max_length=200)
    high_concept = models.TextField(blank=True)
    trouble = models.TextField(blank=True)
    gm_note = models.TextField(blank=True)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")

    # The size of each attribute's die.
    power = models.PositiveSmallIntegerField()
    precision = models.PositiveSmallIntegerField()
    possibility = models.PositiveSmallIntegerField()

    xp = models.PositiveIntegerField(default=0)
    favor = models.PositiveIntegerField(default=0)
    stress = models.PositiveIntegerField(default=0)
    blood = models.PositiveIntegerField(default=0)
    wounds = models.PositiveIntegerField(default=0)
    trauma = models.PositiveIntegerField(default=0)
    flashbacks = models.PositiveIntegerField(default=0)
    finished_a_scene = models.BooleanField(default=False)

    # The rest lasts until the Hero's scene ends.
    scene = Ref(to="scene")
    taken_out = models.BooleanField(default=False)
    chose_taken_out = models.BooleanField(default=False)
    # Taken in this scene, so First Aid can heal them.
    fresh_wounds = models.PositiveIntegerField(default=0)
    fresh_trauma = models.PositiveIntegerField(default=0)
    # What Edges have left behind: blueprints 3, 8, 10, 11 and 12.
    momentum = models.PositiveIntegerField(default=0)
    momentum_challenge = Ref(to="challenge")
    ignores_wounds = models.BooleanField(default=False)
    ignores_trauma = models.BooleanField(default=False)
    restricted_favor = models.PositiveIntegerField(default=0)
    spare_levels = models.PositiveIntegerField(default=0)
    spare_challenge = Ref(to="challenge")
    had_edge_recovery = models.BooleanField(default=False)

    most = 500

    class Meta:
        verbose_name = "Hero"
        verbose_name_plural = "Heroes"

    @property
    def dice(self) -> dict[str, int]:
        return {attribute.value: getattr(self, attribute) for attribute in ATTRIBUTES}


class Belonging(GameRow):
    """Something on a Hero's sheet."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")

    class Meta:
        abstract = True
