from typing import Any, ClassVar

from django.db import models
from django.db.models import Q

from campaign.models import GameRow, GameText, Member, Picture, Ref, Versioned, Viewer
from campaign.models.gms_part import WithGmsPart
from heroes.kinds import HeroEntry
from rulebook.favor import Purse
from rulebook.harm import HARM_WEDGES
from rulebook.terms import ATTRIBUTES, LastingHarm

# The six questions of creation: each one's column, and how it is asked.
PROMPTS = {
    "first_impression": "What do people notice first?",
    "vice": "What is their vice?",
    "anchor": "What keeps them here?",
    "strength": "What makes them formidable?",
    "ambition": "What must they achieve?",
    "upheaval": "What has just upended their life?",
}


class HeroStatus(models.TextChoices):
    DRAFT = "draft"
    READY = "ready"
    RETIRED = "retired"


class OnSheet(GameRow):
    """A Hero, or something of theirs. This says what a Hero's file takes to another campaign."""

    travels: ClassVar[bool] = True
    travels_when_gone: ClassVar[bool] = False
    # Columns that belong to a scene or a play session. Ids of rows that do not travel stay behind anyway.
    stays_behind: ClassVar[tuple[str, ...]] = ()
    # Numbers of play sessions, which keep their distance from the latest one.
    session_numbers: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True


def _handed_over(hero_id: int, member: Viewer) -> Q:
    """A player has no say over a sheet that has changed hands since."""
    return Q() if member.is_gm else Q(kind=HeroEntry.HERO_HANDED_OVER, heroes__has=hero_id)


class Hero(OnSheet, WithGmsPart):
    owner = models.ForeignKey(Member, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=HeroStatus, default=HeroStatus.DRAFT)
    name = models.CharField(max_length=200)
    # The handles by which older links still find them, a line each.
    former_names = GameText(blank=True, default="", longest=None)
    high_concept = models.TextField(blank=True)
    trouble = models.TextField(blank=True)
    first_impression = models.TextField(blank=True)
    vice = models.TextField(blank=True)
    anchor = models.TextField(blank=True)
    strength = models.TextField(blank=True)
    ambition = models.TextField(blank=True)
    upheaval = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    # While this is a draft, the GM enters things with no price or limit.
    from_paper = models.BooleanField(default=False)
    # So that restoring does not skip the rest of creation.
    retired_as_draft = models.BooleanField(default=False)

    # The size of each attribute's die.
    power = models.PositiveSmallIntegerField()
    precision = models.PositiveSmallIntegerField()
    possibility = models.PositiveSmallIntegerField()

    # Unspent, and apart from what is reserved.
    xp = models.PositiveIntegerField(default=0)
    favor = models.PositiveIntegerField(default=0)
    favor_reserve = models.PositiveIntegerField(default=0)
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
    # Those of them that the GM has inflicted since the Hero last rolled, so a Prop can still prevent them.
    soakable_wounds = models.PositiveIntegerField(default=0)
    soakable_trauma = models.PositiveIntegerField(default=0)
    # They gained this scene's Favor for harm when they left it, and have come back.
    had_harm_favor = models.BooleanField(default=False)
    # What Edges have left behind: blueprints 3, 8, 10, 11 and 12.
    momentum = models.PositiveIntegerField(default=0)
    momentum_challenge = Ref(to="challenge")
    ignores_wounds = models.BooleanField(default=False)
    ignores_trauma = models.BooleanField(default=False)
    restricted_favor = models.PositiveIntegerField(default=0)
    spare_levels = models.PositiveIntegerField(default=0)
    spare_challenge = Ref(to="challenge")
    had_edge_recovery = models.BooleanField(default=False)
    # From house rules: harm that was traded for Favor and has yet to land, and a re-roll that an Edge banked.
    pushed_wounds = models.PositiveIntegerField(default=0)
    pushed_trauma = models.PositiveIntegerField(default=0)
    banked_reroll = models.BooleanField(default=False)

    most = 500
    stays_behind = (
        "former_names",
        "flashbacks",
        "taken_out",
        "chose_taken_out",
        "fresh_wounds",
        "fresh_trauma",
        "soakable_wounds",
        "soakable_trauma",
        "had_harm_favor",
        "momentum",
        "ignores_wounds",
        "ignores_trauma",
        "restricted_favor",
        "spare_levels",
        "had_edge_recovery",
        "pushed_wounds",
        "pushed_trauma",
        "banked_reroll",
    )

    # Present once `heroes.queries` has loaded the sheet. Naming their models here would be an import circle.
    boons: list[Any]
    props: list[Any]
    kit: list[Any]
    edges: list[Any]
    paths: list[Any]
    quests: list[Any]
    reserves: list[Any]
    disadvantages: list[Any]
    recoveries: list[Any]

    harm_wedges = HARM_WEDGES

    leaves_its_note = True

    class Meta:
        verbose_name = "Hero"
        verbose_name_plural = "Heroes"

    def undo_blockers(self, before: dict[str, Any] | None, member: Viewer) -> Q:
        return _handed_over(self.id, member)

    @property
    def dice(self) -> dict[str, int]:
        return {attribute.value: getattr(self, attribute) for attribute in ATTRIBUTES}

    @property
    def purse(self) -> Purse:
        return Purse(self.favor, self.restricted_favor, self.favor_reserve)

    @property
    def could_push_now(self) -> bool:
        """If the table pushes. Reserves do not stand in the way."""
        return self.scene is not None and not (self.taken_out or self.favor or self.restricted_favor)

    @property
    def hindering_harm(self) -> dict[LastingHarm, int]:
        """The Wounds and Trauma that give disadvantage: those that no Edge lets the Hero ignore."""
        return {harm: getattr(self, harm) for harm in LastingHarm if not getattr(self, f"ignores_{harm}")}

    @property
    def can_prevent_harm(self) -> bool:
        """A Prop that is sacrificed now would prevent a Wound or Trauma."""
        return bool(self.soakable_wounds or self.soakable_trauma)

    @property
    def is_draft(self) -> bool:
        return self.status == HeroStatus.DRAFT

    @property
    def is_being_copied(self) -> bool:
        return self.from_paper and self.is_draft

    @property
    def is_ready(self) -> bool:
        return self.status == HeroStatus.READY

    @property
    def is_retired(self) -> bool:
        return self.status == HeroStatus.RETIRED


class Belonging(OnSheet):
    """Something on a Hero's sheet."""

    hero = models.ForeignKey(Hero, models.CASCADE, related_name="%(class)s_rows")

    class Meta:
        abstract = True

    def undo_blockers(self, before: dict[str, Any] | None, member: Viewer) -> Q:
        return _handed_over(self.hero_id, member)


class Purchase(Belonging, Versioned):
    """Something that remembers what it cost, so that a refund ignores any later change of prices."""

    name = models.CharField(max_length=200)
    xp_paid = models.PositiveIntegerField(default=0)
    # It took one of the Hero's free picks. Only a refund gives that back.
    free_pick = models.BooleanField(default=False)

    # A lost or finished purchase still counts against the Hero's free picks.
    travels_when_gone = True

    class Meta:
        abstract = True
