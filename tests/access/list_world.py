from campaign.images import clean_image
from campaign.models import Picture
from scenes.models import Scene
from tests.access.cases import GM, Case
from tests.world.pictures import saved


def secret_picture(table):
    picture = Picture.objects.create(campaign=table.campaign, **vars(clean_image(saved())))
    Scene.objects.create(campaign=table.campaign, title="Ambush", image=picture)
    return picture.id, {}


CASES = [
    Case("picture", GM, secret_picture),
]
