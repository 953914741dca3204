from campaign.images import clean_image
from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.wiki.pictures import saved, upload
from tests.world.cast import note
from wiki.services.pictures import add_note_picture, add_picture


def typed(table):
    return table.campaign.id, {"q": "har"}


def pictured(table, by):
    page = note(table)
    row = add_note_picture(by.member, page, picture=clean_image(saved()), name="harbour.png")
    if by is table.owner:
        by.patch(f"/notes/{page}/", text="![[harbour.png]]")
    return {"id": page, "picture": row.picture_id}, {}


def unplaced(table):
    row = add_picture(table.gm.member, picture=clean_image(saved()), name="harbour.png")
    return {"id": table.campaign.id, "picture": row.picture_id}, {}


CASES = [
    Case("remove_picture", GM, unplaced),
    *(
        Case(name, MEMBERS, typed)
        for name in ("quick_find", "complete_link", "complete_page", "complete_tag")
    ),
    Case("note_over", GM, lambda table: (note(table, hidden=True), {})),
    Case("note_preview", MEMBERS, lambda table: (table.campaign.id, {"text": "[[Docks]]"}), method="POST"),
    Case("list_note_pictures", MEMBERS, lambda table: (note(table), {})),
    Case("add_note_picture", MEMBERS, lambda table: (note(table), {"picture": upload()}), multipart=True),
    Case("add_picture", MEMBERS, lambda table: (table.campaign.id, {"picture": upload()}), multipart=True),
    Case("read_note_picture", GM, lambda table: pictured(table, table.gm)),
    Case("remove_note_picture", OWNER, lambda table: pictured(table, table.owner)),
]
