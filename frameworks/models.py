from collections.abc import Mapping

from django.db import models
from django.db.models import Q

from campaign.models import (
    Concealable,
    GameText,
    Json,
    Member,
    Picture,
    Refs,
    Viewer,
    choices,
)
from campaign.models.gms_part import WithGmsPart
from campaign.search import fold
from frameworks.kinds import FrameworksEntry
from frameworks.shapes import Result
from rulebook.check_terms import MARKERS, MOVEMENT, Sway
from rulebook.checks import conditions
from scenes.models.scene import InScene


class Character(WithGmsPart):
    owner = models.ForeignKey(Member, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    # The handles by which older links still find them, a line each.
    former_names = GameText(blank=True, default="", longest=None)
    description = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    retired = models.BooleanField(default=False)
    # [name, value] pairs: PostgreSQL would reorder an object's keys.
    scores = Json(holds=list[tuple[str, int]], default=list)
    # The name of the score that Burdened follows.
    movement = models.CharField(max_length=200, default=MOVEMENT, blank=True)
    trouble = models.PositiveIntegerField(default=0)
    resolve = models.PositiveIntegerField(default=0)
    destruction = models.PositiveIntegerField(default=0)
    burdened = models.BooleanField(default=False)
    # The number of the entry that spent the guard. A scene that starts later has brought it back.
    guard_spent = models.PositiveIntegerField(null=True, blank=True)

    most = 500
    leaves_its_note = True

    def undo_blockers(self, before: Mapping[str, object] | None, member: Viewer) -> Q:
        """A player has no say over a sheet that has changed hands since."""
        return Q() if member.is_gm else Q(kind=FrameworksEntry.CHARACTER_HANDED_OVER, data__character=self.id)

    @property
    def markers(self) -> dict[str, int]:
        return {marker: getattr(self, marker) for marker in MARKERS}

    @property
    def conditions(self) -> list[str]:
        return conditions(self.markers, self.burdened)

    def has_guard(self, latest_start: int) -> bool:
        return self.guard_spent is None or self.guard_spent < latest_start

    def find_score(self, name: str) -> tuple[str, int] | None:
        """The name as the sheet spells it, and the value."""
        return next(((known, value) for known, value in self.scores if fold(known) == fold(name)), None)


class SceneModifier(InScene, Concealable):
    """The referee's word on every check in a scene: a modifier applies, or a standard one is waived."""

    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=10, choices=choices(Sway))
    # The key of a standard modifier, or blank for the referee's own.
    modifier = models.CharField(max_length=20, blank=True)
    waived = models.BooleanField(default=False)
    # Without one, it is for everybody, opponents included.
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    # It waits, and sways no check until it is revealed.
    hidden = models.BooleanField(default=False)

    copied_as_is = True

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return super().open_to(player) & Q(hidden=False)


class Check(InScene, Concealable):
    """One action's checks, or a contest, as the dice fell."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    # Its number in the history.
    entry = models.PositiveIntegerField()
    hidden = models.BooleanField(default=False)
    audience = Refs(to="member")
    result: "models.JSONField[Result, Result]" = Json(holds=Result)

    most = None

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(hidden=False) | Q(audience__has=player.id)
