from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from campaign.models import Concealable, Entry, Picture, Versioned, Viewer, choices
from campaign.models.gms_part import WithGmsPart
from rulebook.outcomes import FEWEST_PAIN_DICE, HARDEST, MOST_PAIN_DICE
from rulebook.scenes import FEWEST_WEDGES, MOST_WEDGES
from rulebook.terms import Risk, Scale
from scenes.models.scene import InScene, Scene, SceneStatus
from wiki.models import Note


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class ClockKind(models.TextChoices):
    EFFORT = "effort"
    COUNTDOWN = "countdown"


class Clock(Concealable, Versioned):
    name = models.CharField(max_length=200)
    kind = models.CharField(max_length=10, choices=ClockKind, default=ClockKind.COUNTDOWN)
    wedges = models.PositiveSmallIntegerField(validators=_between(FEWEST_WEDGES, MOST_WEDGES))
    filled = models.PositiveSmallIntegerField(default=0)
    hidden = models.BooleanField(default=False)
    # It is hidden only because its challenge is, and will be revealed with that.
    waits_for_challenge = models.BooleanField(default=False)
    # None for a clock that outlasts its scene.
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, blank=True, related_name="+")
    # It waits in a prepared scene, and will last for the campaign from that scene's start.
    will_last = models.BooleanField(default=False)
    # What does not fit on this clock goes on to that one.
    runs_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(hidden=False) & ~Q(scene__status=SceneStatus.PREPARED)

    def mentions(self) -> Q:
        """Its own entries, and those of other clocks that ran on into it."""
        of_clocks = Entry.objects.filter(
            campaign=self.campaign_id, touched__contains=f" {self.key} ", data__has_key="clock"
        )
        moved_it = [
            seq
            for seq, changes in of_clocks.values_list("seq", "changes")
            if any(change["row"] == self.key and "filled" in (change["before"] or {}) for change in changes)
        ]
        return super().mentions() | Q(seq__in=moved_it)

    @property
    def lasting(self) -> bool:
        return self.scene_id is None or self.will_last

    @property
    def full(self) -> bool:
        return self.filled >= self.wedges


class ChallengeStatus(models.TextChoices):
    OPEN = "open"
    OVERCOME = "overcome"
    LOST = "lost"


class Challenge(InScene, Concealable, WithGmsPart):
    name = models.CharField(max_length=200)
    # One or the other.
    pain = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=_between(FEWEST_PAIN_DICE, MOST_PAIN_DICE)
    )
    difficulty = models.PositiveSmallIntegerField(null=True, blank=True, validators=_between(1, HARDEST))
    scale = models.CharField(max_length=20, choices=choices(Scale), default=Scale.SIMILAR_POWER.value)
    risk = models.CharField(max_length=10, choices=choices(Risk), default=Risk.STRESSFUL.value)
    effort = models.ForeignKey(Clock, models.CASCADE, null=True, blank=True, related_name="+")
    countdown = models.ForeignKey(Clock, models.CASCADE, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=ChallengeStatus, default=ChallengeStatus.OPEN)
    # An Edge has taken one of its Pain dice, which can happen only once.
    undermined = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    # The page that it was made from.
    note = models.ForeignKey(Note, models.SET_NULL, null=True, blank=True, related_name="+")
    # The players see the challenge, but not that it is that page: a masked rider.
    note_hidden = models.BooleanField(default=False)
    # The page's main picture, which the table sees even if the page is secret. None while it is masked.
    image = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")

    # Set by `scenes.queries.board`: its clocks and its page, if the viewer can see them.
    effort_clock: Clock | None
    countdown_clock: Clock | None
    readable_note: Note | None

    gms_columns = frozenset({"note_id", "note_hidden"})

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return super().open_to(player) & Q(hidden=False)

    def page_for(self, viewer: Viewer) -> Note | None:
        return self.readable_note if viewer.is_gm or not self.note_hidden else None
