"""A check's preview and result, as `frameworks.shapes` declares them."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    FloatField,
    IntegerField,
    ListField,
    Serializer,
)

from frameworks.models import Check


class WeaponRangeOut(Serializer):
    keyword = CharField()
    areas = IntegerField()


class NamedModifierOut(Serializer):
    name = CharField()
    kind = CharField(help_text="`bonus` or `penalty`.")


class AppliedModifierOut(NamedModifierOut):
    key = CharField(allow_blank=True, help_text="Blank unless it is a standard modifier.")
    origin = CharField(help_text="`sheet`, `scene`, `range`, `picked`, `custom` or `privilege`.")
    waived = BooleanField()


class ModifierPairOut(Serializer):
    bonus = CharField(allow_null=True)
    penalty = CharField(allow_null=True)


class WeighedOut(Serializer):
    score = CharField(allow_blank=True)
    value = IntegerField(help_text="The score before modifiers.")
    range = WeaponRangeOut(allow_null=True)
    modifiers = ListField(child=CharField(), help_text="The standard ones that count, sent or automatic.")
    custom = NamedModifierOut(many=True)
    applied = AppliedModifierOut(many=True, help_text="Every modifier and privilege, and where it came from.")
    pairs = ModifierPairOut(many=True, help_text="What cancelled what, then what was left over.")
    bonuses = IntegerField()
    penalties = IntegerField(help_text="Privileges included.")
    target = IntegerField()
    chance = FloatField()


class RolledOut(WeighedOut):
    faces = ListField(child=IntegerField())
    typed = BooleanField()
    total = IntegerField()
    margin = IntegerField()
    success = BooleanField()


class Roller(Serializer):
    character = IntegerField(allow_null=True, help_text="Null for an opponent.")
    name = CharField()
    privileges = ListField(child=CharField())
    furious = BooleanField()


class WeighedSideOut(Roller, WeighedOut):
    parts = WeighedOut(many=True)


class RolledSideOut(Roller, RolledOut):
    parts = RolledOut(many=True, help_text="A Furious action's further checks.")


class ContestChancesOut(Serializer):
    first = FloatField()
    draw = FloatField()
    second = FloatField()


class ClaimOut(Serializer):
    privilege = CharField()
    possible = BooleanField()
    reason = CharField(allow_blank=True)


class CheckPreviewOut(WeighedSideOut):
    against = WeighedSideOut(allow_null=True)
    chances = ContestChancesOut(allow_null=True)
    claimable = ClaimOut(many=True)


class CheckOut(RolledSideOut):
    id = IntegerField()
    entry = IntegerField(help_text="Its number in the history.")
    scene = IntegerField()
    hidden = BooleanField()
    intent = CharField(allow_blank=True)
    against = RolledSideOut(allow_null=True, help_text="A contest's second side.")
    chances = ContestChancesOut(allow_null=True)
    winner = CharField(allow_null=True, help_text="For a contest: `first`, `second` or `draw`.")

    class Meta:
        model = Check

    def to_representation(self, instance: Check) -> dict[str, object]:
        row = {
            "id": instance.id,
            "entry": instance.entry,
            "scene": instance.scene_id,
            "hidden": instance.hidden,
        }
        return super().to_representation({**instance.result, **row})
