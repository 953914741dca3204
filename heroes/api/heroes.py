from rest_framework import serializers

from campaign.access import visible_row
from campaign.models import Campaign, Member
from campaign.pictures import picture_routes
from campaign.web.fields import Body, ClosedBody, Flag, Id, Name, Number, Text
from campaign.web.routes import children, create, delete, get, listing, patch, post, read
from heroes.api.fields import Edit
from heroes.api.replies import FavorLineOut, HeroOut, XpLineOut
from heroes.models import FavorLine, Hero, HeroStatus, XpLine
from heroes.queries import free_picks, list_heroes
from heroes.services import heroes
from heroes.services.rights import GNOSIS
from heroes.services.xp import MOST_XP
from rulebook.terms import ATTRIBUTE_DICE


class HeroDice(ClosedBody):
    power = serializers.ChoiceField(ATTRIBUTE_DICE)
    precision = serializers.ChoiceField(ATTRIBUTE_DICE)
    possibility = serializers.ChoiceField(ATTRIBUTE_DICE)


class HeroTexts(Body):
    high_concept = Text(help_text="The first one also brings a free tier 1 Talent of that name.")
    trouble = Text()
    first_impression = Text()
    vice = Text()
    anchor = Text(help_text="What keeps them here.")
    strength = Text(help_text="What makes them formidable.")
    ambition = Text(help_text="What they must achieve.")
    upheaval = Text(help_text="What has just upended their life.")
    notes = Text()
    gm_note = Text(help_text="GM only.")


class NewHero(HeroTexts):
    name = Name()
    dice = HeroDice()
    owner = Id(required=False, allow_null=True, help_text="GM only: the member who plays this Hero.")
    from_paper = Flag(
        help_text="GM only: until the Hero is ready, the GM adds things with no price or limit."
    )
    unspent_xp = Number(0, MOST_XP, required=False, help_text="For a Hero from paper.")


class HeroEdit(Edit, HeroTexts):
    dice = HeroDice(required=False)


class HeroFilter(Body):
    status = serializers.ChoiceField(HeroStatus.choices, required=False)
    owner = Id(required=False)


class HandOver(Body):
    to = Id(help_text="A member.")


class FreePicksOut(serializers.Serializer):
    talents = serializers.IntegerField()
    edges = serializers.IntegerField()
    paths = serializers.IntegerField()
    quests = serializers.IntegerField()


def read_free_picks(member: Member, hero_id: int) -> dict[str, int]:
    """Count the free picks that a Hero has left."""
    return free_picks(visible_row(member, Hero, hero_id), member.campaign.rules)


ROUTES = [
    listing(
        "campaigns/<int:id>/heroes/", list_heroes, on=Campaign, body=HeroFilter, reply=HeroOut, system=GNOSIS
    ),
    create("campaigns/<int:id>/heroes/", heroes.create_hero, on=Campaign, body=NewHero, reply=HeroOut),
    read("heroes/<int:id>/", on=Hero, reply=HeroOut),
    patch("heroes/<int:id>/", heroes.edit_hero, on=Hero, body=HeroEdit, reply=HeroOut),
    delete("heroes/<int:id>/", heroes.delete_hero, on=Hero),
    post("heroes/<int:id>/ready/", heroes.ready_hero, on=Hero, reply=HeroOut),
    post("heroes/<int:id>/retire/", heroes.retire_hero, on=Hero, reply=HeroOut),
    post("heroes/<int:id>/restore/", heroes.restore_hero, on=Hero, reply=HeroOut),
    post("heroes/<int:id>/hand-over/", heroes.hand_over_hero, on=Hero, body=HandOver, reply=HeroOut),
    post("heroes/<int:id>/reveal-note/", heroes.reveal_hero_note, on=Hero, reply=HeroOut),
    *picture_routes("heroes/<int:id>/portrait/", heroes.change_portrait, on=Hero, reply=HeroOut, side=640),
    get("heroes/<int:id>/free-picks/", read_free_picks, on=Hero, reply=FreePicksOut),
    children("heroes/<int:id>/ledger/", XpLine, on=Hero, reply=XpLineOut),
    children("heroes/<int:id>/favor-ledger/", FavorLine, on=Hero, reply=FavorLineOut),
]
