from tests.access.cases import GM, Case
from tests.world.cast import note


def chosen(**body):
    return lambda table: (table.campaign.id, {"ids": [note(table), note(table, hidden=True)], **body})


def moved(table):
    return chosen(parent=note(table))(table)


CASES = [
    Case("reveal_notes", GM, chosen()),
    Case("hide_notes", GM, chosen()),
    Case("tag_notes", GM, chosen(add=["npc"])),
    Case("move_notes", GM, moved),
    Case("remove_notes", GM, chosen()),
]
