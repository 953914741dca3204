from django.db import models

from campaign.models import GameText, Json
from campaign.models.gms_part import WithGmsPart
from heroes.models.hero import Belonging
from rulebook.terms import Modifier


class Usable(models.Model):
    """What Props and Circumstances share: they follow one rule of use."""

    name = models.CharField(max_length=200)
    tier = models.PositiveSmallIntegerField()
    modifiers = Json(holds=list[Modifier], default=list, blank=True)
    # The GM's own modifier, in words.
    condition = models.TextField(blank=True)
    # The number of the play session in which a Session one was last used.
    used_in_session = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        abstract = True


class Prop(Belonging, Usable, WithGmsPart):
    description = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    # It was Kit Gear once, so it cannot go back.
    crossed = models.BooleanField(default=False)

    stays_behind = ("used_in_session",)
    leaves_its_note = True

    class Meta:
        verbose_name = "Prop"


class Kit(Belonging, WithGmsPart):
    """A note of equipment, with no dice."""

    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    # The GM's words. Kit Gear that was a Prop keeps those that it had.
    condition = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    # It was a Prop once, so it cannot go back.
    crossed = models.BooleanField(default=False)

    leaves_its_note = True

    class Meta:
        verbose_name = "piece of Kit Gear"
        verbose_name_plural = "pieces of Kit Gear"
