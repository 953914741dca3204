"""Short ways to a Hero, a Fact or a note."""

from campaign.models import Campaign, Member
from heroes.models import Hero
from scenes.models import Scene
from tests.support.table import DICE


def hero_of(table, person, name="Ash", **values):
    values = {"status": "ready", **DICE, **values}
    return Hero.objects.create(campaign=table.campaign, owner=person.member, name=name, **values)


def in_session(table, number):
    """With a scene behind it, so that the pre-game Logos are gone."""
    Campaign.objects.filter(pk=table.campaign.pk).update(session=number)
    Scene.objects.get_or_create(campaign=table.campaign, title="The first scene", status="ended")


def with_logos(person, logos):
    Member.objects.filter(pk=person.member.pk).update(logos=logos)


def logos_of(person):
    return Member.objects.get(pk=person.member.pk).logos


def proposed(table, person=None, statement="The moon is hollow"):
    """Gives the Fact's path, as do `priced` and `accepted`."""
    return f"/facts/{(person or table.owner).post(f'{table.path}/facts/', statement=statement)['id']}"


def priced(table, person=None, **words):
    path = proposed(table, person, **words)
    (table.other if person is table.gm else table.gm).post(f"{path}/price/", price="Something lives in it")
    return path


def accepted(table, person=None, **words):
    path = priced(table, person, **words)
    (person or table.owner).post(f"{path}/accept/")
    return path


def note(table, title="The Harbour", by=None, **values):
    return (by or table.gm).post(f"{table.path}/notes/", title=title, **values)["id"]
