from django.db import models

from campaign.models import Campaign, GameRow, Member, Ref
from frameworks.models import Character
from heroes.models import Hero


class HeroCall(GameRow):
    """The GM waits for a Hero or a character. `boonkeeper.posts.calls` says when that has been answered."""

    hero = models.ForeignKey(Hero, models.CASCADE, null=True, blank=True, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    prompt = models.CharField(max_length=200, blank=True)
    # The scene that was being played, with which it lapses.
    scene = Ref(to="scene")
    # Its number in the history.
    entry = models.PositiveIntegerField()

    class Meta:
        verbose_name = "call"

    @property
    def sheet_id(self) -> int:
        return self.hero_id or self.character_id or 0

    @property
    def sheet(self) -> Hero | Character:
        sheet = self.hero or self.character
        assert sheet is not None
        return sheet

    @property
    def name(self) -> str:
        return self.sheet.name


class ReadMark(models.Model):
    """How far a member has read. It is no part of the game, so it is neither undone nor exported."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    # Each is the number of an entry. Reading the posts leaves the rest of what is new for Home to tell.
    posts = models.PositiveIntegerField()
    news = models.PositiveIntegerField()
