"""A page's terms for Gnosis, held to the same rules as when the GM types them."""

from typing import cast

from rest_framework.serializers import ListSerializer

from wiki.api.fields import CircumstanceIn, OppositionIn
from wiki.limits import MOST_CIRCUMSTANCES
from wiki.shapes import Opposition, PlaceCircumstance


def opposition_from(data: object) -> Opposition | None:
    terms = OppositionIn(data=data)
    return cast("Opposition", dict(terms.validated_data)) if terms.is_valid() else None


def circumstances_from(data: object) -> list[PlaceCircumstance]:
    rows = ListSerializer[object](child=CircumstanceIn(), data=data, max_length=MOST_CIRCUMSTANCES)
    return [cast("PlaceCircumstance", dict(row)) for row in rows.validated_data] if rows.is_valid() else []
