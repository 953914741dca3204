"""Keeps the export from falling behind the models."""

import pytest
from django.apps import apps
from django.db import models

from boonkeeper.transfer.columns import record_check
from boonkeeper.transfer.declarations import declared_type, renumbering, shape_of_type
from boonkeeper.transfer.layout import (
    FORMAT,
    LEFT_OUT_COLUMNS,
    columns,
    hero_layout,
    key_of,
    name_of,
    named_models,
)
from boonkeeper.transfer.steps import unless_damaged
from boonkeeper.transfer.upgrades import STEPS, format_1_columns, has_default
from campaign.models import Entry, Ref, Refs
from tests.support.table import Table
from tests.transfer.files import exported
from tests.transfer.games import play_frameworks
from tests.transfer.saved import FORMATS, pinned_columns, saved_json

EXPORTED = (*named_models().values(), Entry)
OUR_APPS = ("accounts", "boonkeeper", "campaign", "frameworks", "heroes", "scenes", "wiki", "world")
LEFT_OUT = {
    "accounts and their keys belong to one server": "user firstaccountlink token receipt",
    "they would let someone in, or send the game somewhere": "invite displaylink webhook",
    "they are no history, and an import starts with nothing unread": "readmark",
    "they pass in a moment": "draft import job",
    "an import derives them from the pages": "link notename notetag",
}


def test_every_model_is_exported_or_listed_as_left_out():
    ours = {name_of(model) for model in apps.get_models() if model.__module__.split(".")[0] in OUR_APPS}
    assert ours - set(map(name_of, EXPORTED)) == set(" ".join(LEFT_OUT.values()).split())


def test_every_column_is_exported_or_listed_as_left_out(table, document):
    other = Table("frameworks", prefix="A")
    play_frameworks(other.path, other.gm, other.owner, other.other)
    checks = exported(other.gm, other.path)
    for model in EXPORTED:
        written = set(document["columns"][key_of(model)])
        rows = document[key_of(model)] or checks[key_of(model)]
        # The two games leave every kind of row that format 1 has.
        if rows or key_of(model) in pinned_columns(1):
            assert written == set(rows if isinstance(rows, dict) else rows[0])
        left_out = {"campaign_id", *LEFT_OUT_COLUMNS.get(name_of(model), ()), *getattr(model, "derived", ())}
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


@pytest.mark.parametrize(("number", "file"), [(1, "hero.json"), (2, "hero.json.gz")])
def test_a_heros_file_holds_what_it_held(number, file):
    saved, pinned = saved_json(number, file), pinned_columns(number)
    today = {key_of(model): {field.attname for field in fields} for model, fields in hero_layout().items()}
    for key, names in today.items():
        if saved.get(key):
            assert names & pinned[key] == set(saved[key][0]), key
    assert today.keys() & pinned.keys() == saved.keys() & pinned.keys()


def test_format_1_is_read_with_the_columns_that_it_had():
    for key, names in pinned_columns(1).items():
        left_out = {"campaign_id", *LEFT_OUT_COLUMNS.get("entry" if key == "history" else key, ())}
        assert set(format_1_columns()[key]) - left_out == names


@pytest.mark.parametrize("number", FORMATS)
def test_each_column_added_to_a_model_of_a_saved_format_has_a_default(number):
    pinned = pinned_columns(number)
    lacking = [
        str(field)
        for model in EXPORTED
        for field in columns(model)
        if key_of(model) in pinned and field.attname not in pinned[key_of(model)] and not has_default(field)
    ]
    assert lacking == [], "Saved files lack these. Give each a `default`."


@pytest.mark.parametrize("number", FORMATS)
def test_no_saved_column_vanishes_without_a_step(number):
    today = {key_of(model): {field.attname for field in columns(model)} for model in EXPORTED}
    steps = [step() for older in range(number, FORMAT) for step in STEPS[older]]
    lost = []
    for key, names in pinned_columns(number).items():
        record = dict.fromkeys(names)
        for step in steps:
            with unless_damaged():
                step.entry(record) if key == "history" else step.row(key, 1, record)
        lost += [f"{key}.{name}" for name in record.keys() - today.get(key, set())]
    assert lost == [], "Saved files hold these. Raise FORMAT, and add a step that moves or drops them."


def test_every_json_column_declares_where_its_ids_are():
    for model in EXPORTED:
        for field in columns(model):
            if isinstance(field, models.JSONField):
                assert shape_of_type(declared_type(field))
                renumbering(declared_type(field))
