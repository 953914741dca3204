from django.http import HttpRequest
from rest_framework import serializers

from campaign.models import Campaign, Member
from campaign.web.fields import Body, Flag, Id, Name
from campaign.web.paging import Paging, first_page
from campaign.web.routes import create, get
from wiki.api.fields import Line
from wiki.models import Note
from wiki.queries.relations import relations
from wiki.services.relations import add_relation


class RelationOut(serializers.Serializer):
    source = serializers.IntegerField(help_text="The page that has the property.")  # type: ignore[assignment]
    target = serializers.IntegerField(help_text="The page that its value links to.")
    name = serializers.CharField(help_text="The property's name.")
    secret = serializers.IntegerField(
        required=False, help_text="The secret that holds it. A property has none."
    )

    def to_representation(self, instance: object) -> dict[str, object]:
        shown = super().to_representation(instance)
        return {name: value for name, value in shown.items() if name != "secret" or value}


class AddedRelationOut(RelationOut):
    target = serializers.IntegerField(allow_null=True, help_text="Null for a Hero or a character.")


class RelationIn(Body):
    name = Line(required=True, max_length=Name.longest, help_text="What the page is to the other: `Serves`.")
    target = Id(required=False, allow_null=True, help_text="The other page.")
    title = Line(
        max_length=Name.longest, help_text="In place of `target`: a page, Hero or character by name."
    )
    secret = Flag(help_text="Make it a secret of the page, and not a property.")


class RelationList(serializers.Serializer):
    results = RelationOut(many=True)
    next = serializers.URLField(allow_null=True)


def list_relations(member: Member, *, request: HttpRequest, limit: int, cursor: int = 0) -> dict[str, object]:
    """List the relations between pages: a property such as `Serves: [[The Guild]]` is one."""
    return first_page(relations(member, after=cursor), "id", limit, request)


ROUTES = [
    get(
        "campaigns/<int:id>/relations/",
        list_relations,
        on=Campaign,
        body=Paging,
        reply=RelationList,
        wants=("request",),
    ),
    create("notes/<int:id>/relations/", add_relation, on=Note, body=RelationIn, reply=AddedRelationOut),
]
