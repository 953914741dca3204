from django.db import models

from campaign.models.campaign import Campaign


class Picture(models.Model):
    """A re-encoded image. It never changes, so undo only has to point a row back at it.

    It lives in the database so that one backup holds everything, and several machines share it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    # A WebP, or a JPEG if it is too large for one.
    content = models.BinaryField()
    # Smaller copies, which are in no export. Without a `thumb` they are yet to be made.
    screen = models.BinaryField(default=b"")
    small = models.BinaryField(default=b"")
    thumb = models.BinaryField(default=b"")
    # For one that came with a wiki: a digest of its file, so that the same file is not taken in twice.
    source_digest = models.CharField(max_length=32, blank=True, default="")

    # No entry changes it, so a live piece that has read a picture's size need not ask again.
    derived_from = ()

    class Meta:
        indexes = [models.Index(fields=["campaign", "source_digest"], name="picture_by_source")]
