"""Pages for a scene to name."""

from tests.wiki.pictures import upload

TERMS = {"pain": 6, "scale": "punching_up", "risk": "bloody", "wedges": 4}
COVER = [
    {"name": "Fog", "tier": 2, "modifiers": ["slow_burn"]},
    {"name": "Trapdoor", "tier": 1, "hidden": True},
]


def write(table, title, **fields):
    return table.gm.post(f"{table.path}/notes/", title=title, **fields)["id"]


def give_picture(table, page):
    return table.gm.api.post(f"/api/v1/notes/{page}/image/", {"picture": upload()}).json()["image"]


def can_fetch(person, picture):
    return person.browser.get(f"/pictures/{picture}/").status_code == 200


def appearances(person, page):
    return [each["title"] for each in person.list(f"/notes/{page}/appearances/")]
