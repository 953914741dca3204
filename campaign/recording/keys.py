"""The history knows a row by its key, such as `hero:3`."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from django.apps import apps

from campaign.models import Recorded


@cache
def recorded_models() -> dict[str, type[Recorded]]:
    return {str(model._meta.model_name): model for model in apps.get_models() if issubclass(model, Recorded)}


def model_and_id(key: str) -> tuple[type[Recorded], int]:
    name, row_id = key.split(":")
    return recorded_models()[name], int(row_id)


def ids_by_model(keys: Iterable[str]) -> dict[type[Recorded], list[int]]:
    """So that each model's rows can be fetched in one query."""
    ids = defaultdict(list)
    for model, row_id in map(model_and_id, keys):
        ids[model].append(row_id)
    return ids
