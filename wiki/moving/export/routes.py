from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe
from rest_framework import serializers

from campaign.models import Campaign, Member
from campaign.web.fields import Body
from campaign.web.pages import page
from campaign.web.routes import Route, get
from wiki.moving.export.archive import MEDIA, TABLE, export_notes


class EditionQuery(Body):
    audience = serializers.ChoiceField(
        [TABLE], required=False, help_text="For the players' edition: only what the whole table may see."
    )


@require_safe
@page()
def notes_file(request: HttpRequest, member: Member) -> HttpResponseBase:
    # A misspelt audience must not get the secrets.
    return export_notes(member, audience=TABLE if "audience" in request.GET else "")


ROUTES: list[Route] = [
    get("campaigns/<int:id>/notes/export/", export_notes, on=Campaign, body=EditionQuery, media=MEDIA)
]
