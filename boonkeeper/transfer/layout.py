"""What an export holds, read from the models. `tests/transfer/test_layout.py` pins it."""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps

from campaign.models import Campaign, Entry, GameRow, Picture

FORMAT = 1
# The key that marks a file as ours. It holds "campaign" or "hero".
MARK = "boonkeeper"

# Columns of exported models that stay behind, besides each row's campaign.
LEFT_OUT_COLUMNS = {
    "campaign": {"pulse", "paused"},
    "member": {"user_id"},
    "entry": {"id"},
    # These are read from the picture itself.
    "picture": {"width", "height"},
}


def name_of(model: Any) -> str:
    return str(model._meta.model_name)


def key_of(model: Any) -> str:
    """Where a file has this model's rows."""
    return "history" if model is Entry else name_of(model)


@cache
def row_models() -> tuple[Any, ...]:
    """The models whose rows have ids in a file, each after those that it points to."""
    models = [
        Picture,
        *sorted((model for model in apps.get_models() if issubclass(model, GameRow)), key=name_of),
    ]
    targets = {
        model: [field.related_model for field in columns(model) if field.related_model not in (None, model)]
        for model in models
    }
    return tuple(TopologicalSorter(targets).static_order())


@cache
def columns(model: Any) -> tuple[Any, ...]:
    left_out = {"campaign_id", *LEFT_OUT_COLUMNS.get(name_of(model), ())}
    return tuple(field for field in model._meta.concrete_fields if field.attname not in left_out)


def self_links(model: Any) -> list[str]:
    """The columns that point to another row of the same model."""
    return [field.attname for field in columns(model) if field.related_model is model]


@cache
def named_models() -> dict[str, Any]:
    """The models that stored data can name, by that name."""
    return {name_of(model): model for model in (Campaign, *row_models())}
