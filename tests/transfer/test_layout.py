"""Keeps the export from falling behind the models."""

import json
from pathlib import Path

from django.apps import apps

from boonkeeper.transfer import heroes
from boonkeeper.transfer.columns import record_check
from boonkeeper.transfer.layout import LEFT_OUT_COLUMNS, columns, key_of, name_of, named_models
from campaign.models import Entry, Ref, Refs
from heroes.models import Belonging
from tests.support.table import Table
from tests.transfer.files import exported
from tests.transfer.games import play_frameworks

EXPORTED = (*named_models().values(), Entry)
OUR_APPS = ("accounts", "boonkeeper", "campaign", "frameworks", "heroes", "scenes", "wiki", "world")
LEFT_OUT = {
    "accounts and their keys belong to one server": "user firstaccountlink token receipt",
    "they would let someone in, or send the game somewhere": "invite displaylink webhook",
    "they pass in a moment": "draft import",
}
NOT_IN_A_HEROS_FILE = {"favorline", "recovery", "planning", "savedstrategy"}


def test_every_model_is_exported_or_listed_as_left_out():
    ours = {name_of(model) for model in apps.get_models() if model.__module__.split(".")[0] in OUR_APPS}
    assert ours - set(map(name_of, EXPORTED)) == set(" ".join(LEFT_OUT.values()).split())


def test_every_column_is_exported_or_listed_as_left_out(table, document):
    other = Table("frameworks", prefix="A")
    play_frameworks(other.path, other.gm, other.owner, other.other)
    checks = exported(other.gm, other.path)
    for model in EXPORTED:
        rows = document[key_of(model)] or checks[key_of(model)]
        assert rows, f"Make tests/transfer/games.py leave a {model.__name__} behind."
        written = set(rows if isinstance(rows, dict) else rows[0])
        left_out = {"campaign_id", *LEFT_OUT_COLUMNS.get(name_of(model), ())}
        assert written == {field.attname for field in model._meta.get_fields() if field.concrete} - left_out


def test_import_knows_what_every_column_may_hold():
    for model in EXPORTED:
        assert record_check(model)
        for field in columns(model):
            if isinstance(field, Ref | Refs):
                assert field.to in named_models(), field
            elif field.related_model:
                assert field.related_model in EXPORTED, field
                assert field.null or field.related_model is not model, field


def test_all_that_a_hero_holds_is_in_their_file_or_listed_as_left_out():
    held = {model for model in apps.get_models() if issubclass(model, Belonging)}
    assert set(map(name_of, held - set(heroes.ON_THE_SHEET))) == NOT_IN_A_HEROS_FILE
    for model in (heroes.Hero, *heroes.ON_THE_SHEET):
        pointers = {field.attname for field in columns(model) if field.related_model or hasattr(field, "to")}
        assert pointers - heroes.LEFT_BEHIND <= {"hero_id", "boon_id", "parent_id", "portrait_id"}


def test_the_models_still_have_the_columns_of_format_1():
    """If this fails, a model has changed, and files already saved lack or misname something.

    Raise `layout.FORMAT`, and convert older records and their history's `changes` as they are read.
    """
    pinned = json.loads((Path(__file__).parents[1] / "fixtures/format-1/columns.json").read_text())
    assert {
        key_of(model): " ".join(sorted(f.attname for f in columns(model))) for model in EXPORTED
    } == pinned
