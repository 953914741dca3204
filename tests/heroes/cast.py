"""Shorthand for the tests of Heroes."""

from tests.support.heroes import id_of


def house(table, **rules):
    table.gm.patch(f"{table.path}/", house_rules=rules)


def next_sessions(table, count=1, **body):
    for _ in range(count):
        table.gm.post(f"{table.path}/sessions/", **body)


def numbers(table, hero, *names):
    sheet = table.gm.get(f"{hero}/")
    return sheet[names[0]] if len(names) == 1 else tuple(sheet[name] for name in names)


def names(table, hero, what):
    return [row["name"] for row in numbers(table, hero, what)]


def logos(table, person=None):
    return table.gm.get(f"/members/{(person or table.owner).member.id}/")["logos"]


def latest(table, person=None):
    return table.history(person)[0]


def undo_path(table):
    """Where to post to undo what was done last."""
    return f"{table.path}/history/{latest(table)['seq']}/undo/"


def running_scene(table, hero):
    scene = f"/scenes/{table.gm.post(f'{table.path}/scenes/', title='The quay', heroes=[id_of(hero)])['id']}"
    table.gm.post(f"{scene}/start/")
    return scene
