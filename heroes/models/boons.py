from django.db import models

from campaign.models import GameText, choices
from campaign.models.gms_part import WithGmsPart
from heroes.models.grants import Grant
from heroes.models.hero import Belonging, Hero, Purchase
from rulebook.boons import BoonTerms
from rulebook.house_rules import HouseRules
from rulebook.terms import TOP_TIER, BoonKind


class Boon(Purchase, WithGmsPart):
    description = models.TextField(blank=True)
    # The GM's words. Gear that was a Prop keeps those that it had.
    condition = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    kind = models.CharField(max_length=10, choices=choices(BoonKind))
    # A Contact has none.
    tier = models.PositiveSmallIntegerField(null=True, blank=True)
    max_tier = models.PositiveSmallIntegerField(default=TOP_TIER)
    parent = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    available = models.BooleanField(default=True)
    # The GM lets this Contact into one roll, at tier 1.
    roll_allowed = models.BooleanField(default=False)
    # The free Talent that comes with the High Concept.
    from_concept = models.BooleanField(default=False)
    # By house rules: the one that comes with the Drawback, and those that each new Hero is granted.
    from_trouble = models.BooleanField(default=False)
    grant = models.ForeignKey(Grant, models.CASCADE, null=True, blank=True, related_name="+")
    reserved_paid = models.PositiveIntegerField(default=0)

    stays_behind = ("roll_allowed",)
    leaves_its_note = True

    # A draft's Contacts are counted by their kind.
    filtered_on = (*Purchase.filtered_on, "kind")

    class Meta:
        verbose_name = "Boon"

    @property
    def terms(self) -> BoonTerms:
        has_parent = self.parent_id is not None
        return BoonTerms(self.name, BoonKind(self.kind), self.tier or 0, self.max_tier, has_parent)

    def follows_a_phrase(self, hero: Hero, rules: HouseRules) -> str:
        """The phrase of a draft that this Talent takes its name from. Blank if there is none."""
        if not hero.is_draft:
            return ""
        if self.from_concept:
            return "High Concept"
        return rules.trouble_name if self.from_trouble and rules.trouble_talent else ""

    def set_aside(self) -> None:
        """It gives back its free pick, and must not go with its parent if that is undone too."""
        self.gone, self.free_pick, self.parent = True, False, None


class Reserve(Belonging):
    """xp set aside for one Boon. It is gone once it is spent."""

    # With no `boon`, the xp waits for a purchase of this name.
    name = models.CharField(max_length=200)
    boon = models.ForeignKey(Boon, models.CASCADE, null=True, blank=True, related_name="+")
    amount = models.PositiveIntegerField()


class XpLine(Belonging):
    """Why a Hero's xp moved. The amounts add up to `Hero.xp`, and `reserved` to the Hero's Reserves."""

    amount = models.IntegerField()
    reserved = models.IntegerField(default=0)
    reason = models.TextField()

    most = None

    class Meta:
        verbose_name = "xp line"
