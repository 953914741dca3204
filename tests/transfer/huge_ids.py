"""Knows an id without asking the product.

Each model gets a range of huge ids, so a huge number is an id, its size tells its model, and any other value
must stay as it is.
"""

import re
from contextlib import contextmanager

from boonkeeper.operations import backups
from campaign.models import Picture
from campaign.recording.keys import recorded_models

RANGE = 10**10
# Not a run of digits inside a digest or a UUID.
ID_IN_TEXT = re.compile(r"(?<![\w-])\d{11,}\b")


def ranges():
    """By model, the number after which its ids start."""
    return {model: place * RANGE for place, model in enumerate([Picture, *recorded_models().values()], 1)}


def set_last_ids(last_ids):
    for model, last in last_ids.items():
        backups._set_last_id(model, last or 1)


@contextmanager
def ids_after(last_ids):
    # PostgreSQL's sequences are not rolled back with the test.
    before = {model: backups._last_id(model) for model in last_ids}
    set_last_ids(last_ids)
    try:
        yield
    finally:
        set_last_ids(before)


def id_pairs(old, new, place=""):
    """Gives `(old id, new id)` for each id, and fails at any other difference."""
    # JSON has one kind of number, so 0.0 may come back as 0.
    assert type(old) is type(new) or {type(old), type(new)} == {int, float}, place
    if isinstance(old, dict):
        assert old.keys() == new.keys(), place
        for key in old:
            yield from id_pairs(old[key], new[key], f"{place}.{key}")
    elif isinstance(old, list):
        assert len(old) == len(new), place
        for number, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from id_pairs(before, after, f"{place}.{number}")
    elif type(old) is int and old > RANGE:
        yield old, new
    elif place.endswith(".touched"):
        # Its keys are sorted, so they are compared once every id is known.
        pass
    elif isinstance(old, str) and not place.endswith(".content"):
        assert ID_IN_TEXT.sub("", old) == ID_IN_TEXT.sub("", new), place
        yield from zip(map(int, ID_IN_TEXT.findall(old)), map(int, ID_IN_TEXT.findall(new)), strict=True)
    else:
        assert old == new, place


def assert_same_but_for_ids(old, new):
    pairs = set(id_pairs(old | {"exported_at": ""}, new | {"exported_at": ""}))
    renumbered = dict(pairs)
    assert len(pairs) == len(renumbered) == len(set(renumbered.values())), "Each id becomes one other."
    assert not renumbered.keys() & renumbered.values(), "Each id is new."
    assert all(before // RANGE == after // RANGE for before, after in pairs), "Each keeps its model."
    for before, after in zip(old.get("history", ()), new.get("history", ()), strict=True):
        touched = ID_IN_TEXT.sub(lambda found: str(renumbered[int(found[0])]), before["touched"])
        assert sorted(touched.split()) == after["touched"].split()
