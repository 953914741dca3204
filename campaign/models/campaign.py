from django.conf import settings
from django.db import models

from campaign.models.fields import Json
from campaign.models.rows import GameRow, Recorded, Versioned
from rulebook.house_rules import HouseRules


class System(models.TextChoices):
    GNOSIS = "gnosis", "Gnosis"
    FRAMEWORKS = "frameworks", "Adventure Frameworks"


class Campaign(Recorded, Versioned):
    name = models.CharField(max_length=200)
    system = models.CharField(max_length=20, choices=System, default=System.GNOSIS)
    high_concept = models.TextField(blank=True)
    trouble = models.TextField(blank=True)
    tone = models.TextField(blank=True)
    # Only the values that the GM has set.
    house_rules = Json(holds=dict[str, int | bool], default=dict, blank=True)
    # The table's other house rules, in words.
    table_rules = models.TextField(blank=True)
    approve_rolls = models.BooleanField(default=False)
    # The number of the latest play session: 0 before the first.
    session = models.PositiveIntegerField(default=0)
    # The number of the latest history entry.
    seq = models.PositiveIntegerField(default=0)
    # Rises when a Strategy is being built: pages show that live, but it is no history.
    pulse = models.PositiveIntegerField(default=0)
    # A pause is no part of the game: it is not exported, and it never stands in the way of an undo.
    paused = models.BooleanField(default=False)

    unrecorded = ("id", "seq", "pulse", "paused")

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**self.house_rules)

    @property
    def is_gnosis(self) -> bool:
        return self.system == System.GNOSIS

    @property
    def gm_title(self) -> str:
        return "GM" if self.is_gnosis else "referee"

    @property
    def agreements(self) -> dict[str, str]:
        """The columns that session zero fills, and what this campaign's game calls them."""
        concept, trouble = ("High Concept", "Trouble") if self.is_gnosis else ("premise", "threat")
        return {"high_concept": concept, "trouble": trouble, "tone": "tone"}


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"


class Member(GameRow):
    """A seat at a campaign's table. It outlives its account, and is `gone` once removed."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=200)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    logos = models.PositiveIntegerField(default=0)
    # Starting Logos come with a player's first Hero only.
    had_hero = models.BooleanField(default=False)
    # The number of the entry that removed this member. No invite older than that lets them back in.
    removed_at = models.PositiveIntegerField(default=0)

    # Set by the recorder on the instance that calls a service: the number of the entry for that action.
    # An action that writes several entries logs its own last, after those of the rolls that it settles.
    undoable_entry: int | None = None

    most = 200
    # Who sits in a seat is no part of the game, so it is neither undone nor exported.
    unrecorded = (*GameRow.unrecorded, "user_id")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_seat_each")]

    @classmethod
    def seated_campaigns(cls) -> models.QuerySet["Member", dict[str, int]]:
        """A subquery of their ids. Nobody sits at a campaign that only holds what an import has staged."""
        return cls.objects.exclude(user=None).values("campaign")

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    def acts_for(self, owner_id: int | None) -> bool:
        """Whether this member may act for what that member owns."""
        return self.is_gm or self.id == owner_id


class BoundaryKind(models.TextChoices):
    LIMIT = "limit"
    VEIL = "veil"


class Boundary(GameRow):
    """A limit stays out of the game, and a veil stays off screen. Nothing says who asked for it."""

    kind = models.CharField(max_length=10, choices=BoundaryKind)
    text = models.TextField()

    most = 500

    class Meta:
        verbose_name = "limit or veil"
        verbose_name_plural = "limits and veils"
