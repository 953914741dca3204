"""The building blocks of bodies and replies."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.db.models import Model
from rest_framework import serializers

from campaign.models import Member, Refs
from campaign.models.fields import is_gm_only
from campaign.models.gms_part import WithGmsPart, version_for

LARGEST_ID = 2**63 - 1


class Text(serializers.CharField):
    """Optional, and may be blank, unless told otherwise."""

    longest = 10_000

    def __init__(self, **options: Any) -> None:
        required = options.setdefault("required", False)
        super().__init__(**{"max_length": self.longest, "allow_blank": not required, **options})

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Name(Text):
    """Required, unless told otherwise, and never blank."""

    longest = 200

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": True, "allow_blank": False, **options})


class ShortText(Text):
    """As long as a name, but optional."""

    longest = Name.longest


class NoteText(Text):
    longest = 100_000


class Number(serializers.IntegerField):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)


class Id(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(1, LARGEST_ID, **options)


class Ids(serializers.ListField):
    """Optional. A repeated id counts once. A form sends one blank value to say "none"."""

    child = Id()

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, "max_length": 200, **options})

    def to_internal_value(self, data: Any) -> list[int]:
        if isinstance(data, list):
            data = [value for value in data if value != ""]
        return list(dict.fromkeys(super().to_internal_value(data)))


class Flag(serializers.BooleanField):
    """Optional. A form that leaves it out changes nothing: to send "off", put a hidden "false" first."""

    default_empty_html = serializers.empty

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, **options})


class Version(Number):
    def __init__(self, **options: Any) -> None:
        hint = "The version that you read. If a field sent has changed since, the reply is a 409."
        super().__init__(0, 2**31 - 1, **{"required": False, "help_text": hint, **options})


class Body(serializers.Serializer):
    """What a request carries. A field left out is not passed on, so the service's default holds."""


class ClosedBody(Body):
    """A nested object whose keys carry meaning, so a misspelt one is refused."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            known, is_form = self.fields, hasattr(data, "getlist")
            if unknown := [key for key in data if (key.split(".")[0] if is_form else key) not in known]:
                message = f"There is no {unknown[0][:40]!a} here. Use {', '.join(known)}."
                raise serializers.ValidationError({"non_field_errors": [message]})
        return super().to_internal_value(data)


class IdList(serializers.ListField):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=serializers.IntegerField(), read_only=True)


class Reply(serializers.ModelSerializer):
    """A row as one member may see it. A player gets none of its `secrets`."""

    # Fields to keep from players, besides the columns that the model declares to be `gm_only`.
    gm_only: tuple[str, ...] = ()
    serializer_field_mapping = {**serializers.ModelSerializer.serializer_field_mapping, Refs: IdList}

    @property
    def member(self) -> Member:
        return self.context["member"]

    @cached_property
    def secrets(self) -> set[str]:
        model: type[Model] = self.Meta.model
        declared = {field.name for field in model._meta.fields if is_gm_only(field)}
        return declared.union(self.gm_only) & self.fields.keys()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if "version" in shown and isinstance(instance, WithGmsPart):
            shown["version"] = version_for(instance, self.member)
        if self.secrets and not self.member.is_gm:
            return {name: value for name, value in shown.items() if name not in self.secrets}
        return shown
