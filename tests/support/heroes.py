"""Heroes and what is on their sheets, made through the API."""

from tests.support.table import DICE


def draft(table, person=None, name="Ash", **fields):
    """A new draft of `person`'s, by default the owner's. Gives its path, such as `/heroes/3`."""
    hero = (person or table.owner).post(f"{table.path}/heroes/", name=name, dice=DICE, **fields)
    return f"/heroes/{hero['id']}"


def ready(table, person=None, name="Ash", **differences):
    """A ready Hero's path. `differences` are the GM's corrections, such as `xp=50` or `favor=-3`."""
    hero = draft(table, person, name)
    table.gm.post(f"{hero}/ready/")
    if differences:
        table.gm.post(f"{hero}/adjust/", reason="Setting up", **differences)
    return hero


def id_of(path):
    return int(path.rsplit("/", 1)[1])


def add(person, hero, what, name="Thing", **fields):
    """Add to one of a Hero's lists, such as `boons`. Gives the new row's path."""
    return f"/{what}/{person.post(f'{hero}/{what}/', name=name, **fields)['id']}"
