from rest_framework import serializers

from boonkeeper.screens.relations.ties import CHARACTER, HERO, PAGE, Key
from boonkeeper.screens.relations.web import MOST_NODES, Web, web_around, web_of_tag
from campaign.access import visible_row
from campaign.models import Campaign, Member
from campaign.web.fields import Body, Name, Number
from campaign.web.routes import get
from frameworks.models import Character
from heroes.models import Hero
from wiki.models import Note


class WebNodeOut(serializers.Serializer):
    key = serializers.CharField(
        help_text="Such as `page-12`, `hero-3` or `character-5`. `kith-40` is a Boon."
    )
    name = serializers.CharField()
    kind = serializers.CharField(help_text="A page's kind, or `hero`, `character` or `kith`.")
    summary = serializers.CharField()
    picture = serializers.IntegerField(allow_null=True)
    steps = serializers.IntegerField(help_text="0 for the centre, 1 for its neighbours and 2 for theirs.")


class WebTieOut(serializers.Serializer):
    source = serializers.CharField(help_text="A node's `key`.")  # type: ignore[assignment]
    target = serializers.CharField(help_text="A node's `key`.")
    kind = serializers.CharField(help_text="`relation`, `kith` or `parent`.")
    name = serializers.CharField()
    secret = serializers.IntegerField(allow_null=True, help_text="The secret that holds it, if it is in one.")


class WebOut(serializers.Serializer):
    nodes = WebNodeOut(many=True)
    ties = WebTieOut(many=True)
    part = serializers.IntegerField()
    parts = serializers.IntegerField()
    ties_left_out = serializers.IntegerField()


class WebPart(Body):
    part = Number(1, 10_000, required=False, help_text=f"Each part has up to {MOST_NODES} nodes.")


class WebOfTag(WebPart):
    tag = Name(help_text="In any letter case.")


def read_note_web(member: Member, note_id: int, *, part: int = 1) -> Web:
    """Read the web around a page: its relations, its parent, what is inside it, and whose Kith it is."""
    return web_around(member, Key(PAGE, visible_row(member, Note, note_id).id), part)


def read_hero_web(member: Member, hero_id: int, *, part: int = 1) -> Web:
    """Read the web around a Hero: their Kith, and the pages that have a relation to them."""
    return web_around(member, Key(HERO, visible_row(member, Hero, hero_id).id), part)


def read_character_web(member: Member, character_id: int, *, part: int = 1) -> Web:
    """Read the web around a character: the pages that have a relation to them."""
    return web_around(member, Key(CHARACTER, visible_row(member, Character, character_id).id), part)


def read_tag_web(member: Member, *, tag: str, part: int = 1) -> Web:
    """Read the web of the pages that have a tag, with what joins them."""
    return web_of_tag(member, tag, part)


ROUTES = [
    get("notes/<int:id>/web/", read_note_web, on=Note, body=WebPart, reply=WebOut),
    get("heroes/<int:id>/web/", read_hero_web, on=Hero, body=WebPart, reply=WebOut),
    get("characters/<int:id>/web/", read_character_web, on=Character, body=WebPart, reply=WebOut),
    get("campaigns/<int:id>/web/", read_tag_web, on=Campaign, body=WebOfTag, reply=WebOut),
]
