"""The parts of a page, as JSON or a form sends them."""

import re
from collections import defaultdict
from typing import Any

from django.utils.datastructures import MultiValueDict
from rest_framework import serializers
from rest_framework.utils.html import is_html_input

from campaign.models import choices
from campaign.web.fields import ClosedBody, Flag, Name, NoteText, Number, Text
from rulebook.outcomes import FEWEST_PAIN_DICE, HARDEST, MOST_PAIN_DICE
from rulebook.scenes import FEWEST_WEDGES, MOST_WEDGES
from rulebook.terms import TOP_TIER, Modifier, Risk, Scale
from wiki.limits import LONGEST_VALUE
from wiki.links import handle


class Markdown(NoteText):
    def to_internal_value(self, data: str) -> str:
        # A browser's form sends CRLF, which would pass for an edit of what the API wrote.
        return super().to_internal_value(data).replace("\r\n", "\n")


class Line(Text):
    def to_internal_value(self, data: str) -> str:
        return " ".join(super().to_internal_value(data).split())


class Share(serializers.FloatField):
    """How far across or down a picture something is."""

    OFF_THE_PICTURE = "That is off the picture: x and y run from 0 to 1, from its top left."
    default_error_messages = {"min_value": OFF_THE_PICTURE, "max_value": OFF_THE_PICTURE}
    own_words = tuple(default_error_messages)

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, **options)

    def to_internal_value(self, data: Any) -> float:
        # Python would take true for 1.
        if isinstance(data, bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class Names(serializers.ListField):
    """Optional. A blank is left out, and a repeat in any letter case counts once.

    A form may send them as one text, with commas between.
    """

    child = Line(max_length=Name.longest)

    def __init__(self, most: int, **options: Any) -> None:
        super().__init__(required=False, max_length=most, **options)

    def get_value(self, dictionary: Any) -> Any:
        sent = super().get_value(dictionary)
        if is_html_input(dictionary) and isinstance(sent, list) and len(sent) == 1:
            return str(sent[0]).split(",")
        return sent

    def to_internal_value(self, data: Any) -> list[str]:
        distinct: dict[str, str] = {}
        for name in filter(None, map(self.tidy, super().to_internal_value(data))):
            distinct.setdefault(handle(name), name)
        return list(distinct.values())

    def tidy(self, name: str) -> str:
        return name


class Tags(Names):
    def tidy(self, name: str) -> str:
        return name.lstrip("# ")


class Rows(serializers.ListField):
    """Optional. A form names the fields `properties.0.name`, and sends a blank `properties` for none.

    A form's spare rows, with nothing in the fields that are `typed`, are left out.
    """

    def __init__(self, most: int, typed: tuple[str, ...], **options: Any) -> None:
        self.typed = typed
        super().__init__(required=False, max_length=most, **options)

    def get_value(self, dictionary: Any) -> Any:
        if not is_html_input(dictionary):
            return super().get_value(dictionary)
        rows: dict[str, MultiValueDict] = defaultdict(MultiValueDict)
        for key, values in dictionary.lists():
            if part := re.fullmatch(rf"{self.field_name}\.(\d+)\.(\w+)", key):
                rows[part[1]].setlist(part[2], values)
        if not rows and self.field_name not in dictionary:
            return serializers.empty
        return [row for row in rows.values() if any(str(row.get(name, "")).strip() for name in self.typed)]


class PropertyIn(ClosedBody):
    name = Line(required=True, max_length=Name.longest)
    value = Line(max_length=LONGEST_VALUE, default="", help_text="A `[[link]]` in it is a relation.")


class OppositionIn(ClosedBody):
    pain = Number(FEWEST_PAIN_DICE, MOST_PAIN_DICE, required=False, allow_null=True)
    difficulty = Number(1, HARDEST, required=False, allow_null=True)
    scale = serializers.ChoiceField(choices(Scale), required=False)
    risk = serializers.ChoiceField(choices(Risk), required=False)
    wedges = Number(FEWEST_WEDGES, MOST_WEDGES, required=False, allow_null=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("pain") and attrs.get("difficulty"):
            raise serializers.ValidationError("Give the opposition Pain dice or a difficulty, not both.")
        return {name: value for name, value in attrs.items() if value is not None}

    def to_representation(self, instance: Any) -> dict[str, Any]:
        """Only the terms that were given."""
        return dict(instance)

    def get_value(self, dictionary: Any) -> Any:
        """A form's lists always have a scale and a risk chosen, so there it takes a number to be any."""
        sent = super().get_value(dictionary)
        if is_html_input(sent) and not any(sent.get(name) for name in ("pain", "difficulty", "wedges")):
            return None
        return sent


class CircumstanceIn(ClosedBody):
    name = Name()
    tier = Number(1, TOP_TIER, default=1)
    modifiers = serializers.ListField(
        child=serializers.ChoiceField(choices(Modifier), allow_blank=True), max_length=10, default=list
    )
    condition = Text(default="", help_text="A modifier in the GM's own words.")
    hidden = Flag(default=False)

    def validate_modifiers(self, chosen: list[str]) -> list[str]:
        return [modifier.value for modifier in Modifier if modifier in chosen]
