from django.http import HttpRequest
from rest_framework import serializers

from campaign.models import Campaign, Member
from campaign.web.paging import Paging, first_page
from campaign.web.routes import get
from wiki.queries.relations import relations


class RelationOut(serializers.Serializer):
    source = serializers.IntegerField(help_text="The page that has the property.")  # type: ignore[assignment]
    target = serializers.IntegerField(help_text="The page that its value links to.")
    name = serializers.CharField(help_text="The property's name.")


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
    )
]
