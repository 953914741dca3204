"""Where the party is and has been, as far as one member knows."""

from django.db import models

from campaign.models import Member
from scenes.models import PageRole, ScenePage, SceneStatus
from wiki.models import Note, Pin
from wiki.queries.pins import pins_on


class Presence(models.TextChoices):
    HERE = "here", "The party is here"
    VISITED = "visited", "The party has been here"


def travels(member: Member) -> dict[int, Presence]:
    """By the id of each scene's place, and of the pages above it: to be in the inn is to be in town."""
    places = ScenePage.seen_by(member).filter(role=PageRole.PLACE, scene__gone=False, note__gone=False)
    played = list(places.exclude(scene__status=SceneStatus.PREPARED).values_list("note", "scene__status"))
    here = {page for page, status in played if status == SceneStatus.RUNNING}
    parents = _parents_from(member, {page for page, _ in played})
    found: dict[int, Presence] = {}
    for place in [*here, *(page for page, _ in played)]:
        page: int | None = place
        while page in parents and page not in found:
            found[page] = Presence.HERE if place in here else Presence.VISITED
            page = parents[page]
    return found


def pins_with_presence(member: Member, map_id: int) -> list[tuple[Pin, Presence | None]]:
    party = travels(member)
    return [(pin, party.get(pin.note_id or 0)) for pin in pins_on(member, map_id)]


def _parents_from(member: Member, pages: set[int]) -> dict[int, int | None]:
    """Of these pages and all above them. It stops below a secret page, or it would show where that is."""
    parents: dict[int, int | None] = {}
    while pages:
        level = dict(Note.seen_by(member).filter(pk__in=pages).values_list("id", "parent"))
        parents |= level
        pages = {parent for parent in level.values() if parent and parent not in parents}
    return parents
