"""Pieces that several bodies of a sheet share."""

from typing import Any

from rest_framework import serializers

from campaign.models import choices
from campaign.web.fields import Body, Flag, Name, Number, Text, Version
from rulebook.terms import TOP_TIER, Modifier


class Tier(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(1, TOP_TIER, **options)


class Modifiers(serializers.ListField):
    """Optional. A form sends one blank value to say "none"."""

    child = serializers.ChoiceField(choices(Modifier))

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, "max_length": 10, **options})

    def to_internal_value(self, data: Any) -> list[str]:
        if isinstance(data, list):
            data = [value for value in data if value != ""]
        chosen = super().to_internal_value(data)
        return [modifier.value for modifier in Modifier if modifier in chosen]


class Priced(Body):
    gift = Flag(help_text="GM only: no price, no limit of creation, and no free pick used.")


class Edit(Body):
    version = Version()
    name = Name(required=False)


class Removal(Body):
    reason = Text(help_text="Needed once the Hero is no longer a draft.")
    refund = Flag(help_text="Give back what was paid. A draft always gets that.")
