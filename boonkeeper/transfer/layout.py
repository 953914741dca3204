"""What a file holds, read from the models. A new column or model is in it with no word here."""

from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from django.apps import apps
from django.db import models

from campaign.models import Campaign, Entry, GameRow, Picture, Recorded, Ref, Refs, Versioned
from heroes.models import Hero, OnSheet

Model = type[models.Model]
# A row or an entry as a file has it. Nothing is known of its values until they have been checked.
Record = dict[str, Any]
Layout = dict[Model, tuple[models.Field, ...]]

# It rises only for a change that needs a step in `upgrades`.
FORMAT = 2
# The key that marks a file as ours. It holds "campaign" or "hero".
MARK = "boonkeeper"

# Columns of exported models that stay behind, besides each row's campaign and what is derived.
LEFT_OUT_COLUMNS = {
    "campaign": {"pulse", "paused"},
    "member": {"user_id"},
    "entry": {"id"},
    # These are worked out from the picture itself.
    "picture": {"width", "height", "screen", "small", "thumb"},
}


def name_of(model: Model) -> str:
    return str(model._meta.model_name)


def key_of(model: Model) -> str:
    """Where a file has this model's rows."""
    return "history" if model is Entry else name_of(model)


def target_of(field: models.Field) -> str | None:
    """The name of the model whose ids a column holds."""
    if isinstance(field, models.ForeignKey):
        return name_of(field.target_field.model)
    return field.to if isinstance(field, Ref | Refs) else None


@cache
def columns(model: Model) -> tuple[models.Field, ...]:
    left_out = {"campaign_id", *LEFT_OUT_COLUMNS.get(name_of(model), ())}
    if issubclass(model, Recorded):
        left_out.update(model.derived)
    return tuple(field for field in model._meta.concrete_fields if field.attname not in left_out)


def _keys_to(model: Model, target: Model) -> list[models.Field]:
    return [field for field in columns(model) if field.related_model is target]


@cache
def row_models() -> tuple[Model, ...]:
    """The models whose rows have ids in a file, each after those that it points to, but for `later_links`."""
    game_rows = sorted((model for model in apps.get_models() if issubclass(model, GameRow)), key=name_of)
    every: list[Model] = [Picture, *game_rows]
    targets = {
        model: [target for target in every if target is not model and _keys_to(model, target)]
        for model in every
    }
    while True:
        try:
            return tuple(TopologicalSorter(targets).static_order())
        except CycleError as error:
            # Models can point round in a circle only if one of the keys may be null for a while.
            for target, model in pairwise(error.args[1]):
                if all(field.null for field in _keys_to(model, target)):
                    targets[model].remove(target)
                    break
            else:
                raise


def models_with_ids() -> list[Model]:
    """In the order in which an import writes them."""
    return [Campaign, *row_models()]


def self_links(model: Model) -> list[str]:
    """The columns that point to another row of the same model."""
    return [field.attname for field in _keys_to(model, model)]


def later_links(model: Model) -> list[str]:
    """The foreign keys that may point to a row which is written after their own."""
    order = models_with_ids()
    return [field.attname for target in order[order.index(model) :] for field in _keys_to(model, target)]


@cache
def named_models() -> dict[str, Model]:
    """The models that stored data can name, by that name."""
    return {name_of(model): model for model in models_with_ids()}


def campaign_layout() -> Layout:
    return {model: columns(model) for model in models_with_ids()} | {Entry: columns(Entry)}


def sheet_models() -> list[type[OnSheet]]:
    """The Hero, and what goes with them into their file."""
    return [model for model in row_models() if issubclass(model, OnSheet) and model.travels]


def hero_layout() -> Layout:
    layout: Layout = {Picture: columns(Picture)}
    for model in sheet_models():
        layout[model] = tuple(field for field in columns(model) if _travels(model, field))
    return layout


def _travels(model: type[OnSheet], field: models.Field) -> bool:
    if field.attname in model.stays_behind or (
        issubclass(model, Versioned) and field.name in ("version", "gm_version")
    ):
        return False
    if field is Hero._meta.get_field("portrait"):
        return True
    target = target_of(field)
    return target is None or named_models()[target] in sheet_models()
