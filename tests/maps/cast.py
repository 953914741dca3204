from campaign.images import clean_image
from tests.wiki.pictures import saved
from tests.world.cast import note
from wiki.services.notes import change_note_image


def a_map(table, title="The Coast", **values):
    page = note(table, title, **values)
    change_note_image(table.gm.member, page, clean_image(saved()))
    return page


def pin(table, on, **values):
    return table.gm.post(f"/notes/{on}/pins/", **{"x": 0.25, "y": 0.75} | values)


def pins(person, on):
    return [each["id"] for each in person.list(f"/notes/{on}/pins/")]


def upload_picture(account, page, content):
    """On a real server."""
    account.api.post(f"/notes/{page}/image/", files={"picture": ("map.png", content)}).raise_for_status()
