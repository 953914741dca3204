from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.wiki.cast import secret
from tests.world.cast import note


def a_page(**body):
    return lambda table: (note(table), body)


def a_secret_page(table):
    return note(table, hidden=True), {}


def a_secret(**body):
    return lambda table: (secret(table, note(table), to=[table.owner]), body)


def a_revision(table):
    page = note(table, text="Boats")
    written = table.history()[0]["seq"]
    table.gm.patch(f"/notes/{page}/", text="Ships")
    return {"id": page, "seq": written}, {}


CASES = [
    Case("list_note_secrets", MEMBERS, a_page()),
    Case("write_secret", GM, a_page(text="He owes the ferryman")),
    Case("read_secret", OWNER, a_secret()),
    Case("edit_secret", GM, a_secret(text="He owes the miller")),
    Case("remove_secret", GM, a_secret()),
    Case("reveal_secret", GM, a_secret()),
    Case("hide_secret", GM, a_secret()),
    Case("list_note_revisions", MEMBERS, a_page()),
    Case("restore_note_revision", MEMBERS, a_revision),
    Case("list_relations", MEMBERS),
    Case("note_shelf", MEMBERS),
    Case("note_tags", MEMBERS),
    Case("note_parents", MEMBERS),
    Case("notes_lately", MEMBERS),
    Case("notes_unwritten", MEMBERS),
    Case("note_body", GM, a_secret_page),
    Case("note_mentions", GM, a_secret_page),
    Case("said_of_note", GM, a_secret_page),
    Case("note_revisions", GM, a_secret_page),
]
