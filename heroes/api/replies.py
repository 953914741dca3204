from typing import Any

from rest_framework import serializers

from campaign.models import Member
from campaign.web.fields import Reply
from heroes.api.fields import Modifiers
from heroes.models import (
    PROMPTS,
    Boon,
    Disadvantage,
    Edge,
    EdgeDesign,
    FavorLine,
    Grant,
    Hero,
    Kit,
    Path,
    Prop,
    Quest,
    Recovery,
    Reserve,
    XpLine,
)
from heroes.queries import LISTS, load_sheets

_NAMED = ("id", "hero", "name", "version", "gone")
_BOUGHT = (*_NAMED, "xp_paid", "free_pick")
_DESIGN = [field.name for field in EdgeDesign._meta.fields]


class BoonOut(Reply):
    class Meta:
        model = Boon
        fields = [
            *_BOUGHT,
            "reserved_paid",
            "description",
            "kind",
            "tier",
            "max_tier",
            "parent",
            "available",
            "roll_allowed",
            "from_concept",
            "from_trouble",
            "grant",
            "condition",
            "gm_note",
        ]


class PropOut(Reply):
    modifiers = Modifiers(read_only=True)

    class Meta:
        model = Prop
        fields = [
            *_NAMED,
            "description",
            "tier",
            "modifiers",
            "condition",
            "used_in_session",
            "crossed",
            "gm_note",
        ]


class KitOut(Reply):
    class Meta:
        model = Kit
        fields = [*_NAMED, "description", "crossed", "condition", "gm_note"]


class EdgeOut(Reply):
    effect = serializers.CharField(source="terms.effect", read_only=True)

    class Meta:
        model = Edge
        fields = [*_BOUGHT, *_DESIGN, "effect", "boon", "grant"]


class GrantOut(Reply):
    class Meta:
        model = Grant
        fields = ["id", "kind", "name", "version", "gone", *_DESIGN]


class PathOut(Reply):
    walks = serializers.IntegerField(read_only=True, help_text="In this play session.")

    class Meta:
        model = Path
        fields = [*_BOUGHT, "walked_by", "stepped_off_by", "completed_by", "walks", "completed"]


class QuestOut(Reply):
    age = serializers.IntegerField(read_only=True, help_text="In play sessions.")
    last_pursued = serializers.IntegerField(read_only=True, allow_null=True, help_text="Play sessions ago.")
    abandonable = serializers.BooleanField(read_only=True)
    abandonable_from = serializers.IntegerField(read_only=True, help_text="A play session's number.")

    class Meta:
        model = Quest
        fields = [
            *_NAMED,
            "goal",
            "status",
            "free_pick",
            "paid_by",
            "created_in_session",
            "pursued_in_session",
            "age",
            "last_pursued",
            "abandonable",
            "abandonable_from",
        ]


class ReserveOut(Reply):
    class Meta:
        model = Reserve
        fields = ["id", "hero", "name", "boon", "amount", "gone"]


class DisadvantageOut(Reply):
    class Meta:
        model = Disadvantage
        fields = ["id", "hero", "name", "amount", "gone"]


class RecoveryOut(Reply):
    class Meta:
        model = Recovery
        fields = ["id", "hero", "kind", "harm", "rolls", "healable", "scene"]


class XpLineOut(Reply):
    class Meta:
        model = XpLine
        fields = ["id", "hero", "amount", "reserved", "reason"]


class FavorLineOut(Reply):
    class Meta:
        model = FavorLine
        fields = ["id", "hero", "amount", "restricted", "reserve", "lost_to_cap", "reason"]


class LogosOut(Reply):
    class Meta:
        model = Member
        fields = ["id", "name", "role", "logos"]


class HeroDiceOut(serializers.Serializer):
    power = serializers.IntegerField()
    precision = serializers.IntegerField()
    possibility = serializers.IntegerField()


class HeroOut(Reply):
    dice = HeroDiceOut(read_only=True)
    boons = BoonOut(many=True, read_only=True)
    props = PropOut(many=True, read_only=True)
    kit = KitOut(many=True, read_only=True)
    edges = EdgeOut(many=True, read_only=True)
    paths = PathOut(many=True, read_only=True)
    quests = QuestOut(many=True, read_only=True)
    reserves = ReserveOut(many=True, read_only=True)
    disadvantages = DisadvantageOut(many=True, read_only=True)
    recoveries = RecoveryOut(many=True, read_only=True)

    class Meta:
        model = Hero
        fields = [
            "id",
            "campaign",
            "owner",
            "name",
            "version",
            "status",
            "dice",
            "high_concept",
            "trouble",
            *PROMPTS,
            "notes",
            "gm_note",
            "portrait",
            "from_paper",
            "finished_a_scene",
            "scene",
            "xp",
            "favor",
            "restricted_favor",
            "favor_reserve",
            "stress",
            "blood",
            "wounds",
            "trauma",
            "soakable_wounds",
            "soakable_trauma",
            "taken_out",
            "flashbacks",
            "spare_levels",
            "momentum",
            "ignores_wounds",
            "ignores_trauma",
            "pushed_wounds",
            "pushed_trauma",
            "banked_reroll",
            *LISTS,
        ]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        load_sheets(self.member, [instance])
        return super().to_representation(instance)
