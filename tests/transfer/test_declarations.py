"""Only what is declared to be an id is renumbered, and what is not declared does not go unnoticed."""

from typing import Annotated, NotRequired, TypedDict

import pytest
from django.db import models

from boonkeeper.transfer.declarations import declared_type, renumbering, shape_of_type
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.numbering import Numbering
from boonkeeper.transfer.shapes import checker
from campaign.models import IdOf, Json, RowKey
from campaign.recording.recorder import record
from heroes.kinds import HeroEntry
from heroes.models import Hero
from tests.support.audit import audited
from tests.transfer.files import exported, imported

HeroId = Annotated[int, IdOf("hero")]


class Duel(TypedDict):
    first: HeroId
    second: NotRequired[HeroId | None]
    hero: int


@pytest.mark.parametrize(
    ("declared", "old", "new"),
    [
        (Duel, {"first": 1, "hero": 1}, {"first": 101, "hero": 1}),
        (Duel, {"first": 1, "second": None, "hero": 2}, {"first": 101, "second": None, "hero": 2}),
        (list[tuple[int, HeroId]], [[1, 1], [2, 2]], [[1, 101], [2, 102]]),
        (dict[RowKey, list[int]], {"hero:1": [1]}, {"hero:101": [1]}),
        (dict[str, HeroId | None], {"a": 2, "b": None}, {"a": 102, "b": None}),
    ],
)
def test_ids_are_found_by_their_marks(declared, old, new):
    ids = Numbering()
    ids.admit(Hero, [1, 2], [101, 102])
    checker(shape_of_type(declared))(old)
    assert renumbering(declared)(old, ids) == new


@pytest.mark.parametrize(
    ("declared", "value", "complaint"),
    [
        (Duel, {"first": 0, "hero": 1}, "from 1 to"),
        (Duel, {"hero": 1}, "is missing"),
        (tuple[str, int], ["a"], "a list of 2 items"),
        (dict[str, int | bool], {"a": "b"}, "or must be true or false"),
    ],
)
def test_values_are_checked_against_the_type(declared, value, complaint):
    with pytest.raises(Misfit, match=complaint):
        checker(shape_of_type(declared))(value)


def test_a_json_column_that_leaves_its_ids_in_doubt_is_an_error():
    for field in (models.JSONField(), Json()):
        with pytest.raises(TypeError, match="Declare what"):
            declared_type(field)
    with pytest.raises(TypeError, match="does not say"):
        shape_of_type(list[dict])
    for declared in (HeroId | str, dict[HeroId, int]):
        with pytest.raises(TypeError):
            renumbering(declared)


def test_an_undeclared_key_of_an_entry_fails_the_audit_and_is_never_renumbered(table):
    data = {"member": table.owner.member.id, "hero": 1, "heroes": [1]}
    with pytest.raises(AssertionError, match="entry_data"), audited(), record(table.gm.member) as act:
        act.log(HeroEntry.HERO_EDITED, "Something new.", data=data)
    copy = exported(table.gm, imported(table.gm, exported(table.gm, table.path)))
    assert copy["history"][-1]["data"] == data
