"""The maps of The Drowned Bell, and a secret in its web."""

from boonkeeper.demo.coast import draw_the_coast
from boonkeeper.demo.world import World
from campaign.images import clean_image
from campaign.models import Member
from wiki.models import Note
from wiki.services.notes import change_note_image
from wiki.services.pins import place_pin
from wiki.services.relations import add_relation


def map_the_world(gm: Member, world: World) -> None:
    port = Note.objects.values_list("parent", flat=True).get(pk=world.marrow)
    change_note_image(gm, port, clean_image(draw_the_coast()))
    place_pin(gm, port, x=0.36, y=0.44, note=world.customs)
    place_pin(gm, port, x=0.6, y=0.52, note=world.marrow)
    place_pin(gm, port, x=0.7, y=0.25, label="The Widow’s Light")
    place_pin(gm, port, x=0.17, y=0.8, label="Keelwood")
    place_pin(gm, port, x=0.58, y=0.81, label="Smugglers’ steps", hidden=True)

    place_pin(gm, world.marrow, x=0.545, y=0.52, note=world.belfry)
    place_pin(gm, world.marrow, x=0.71, y=0.74, note=world.ringer)

    add_relation(gm, world.ringer, name="Brother of", target=world.warden, secret=True)
