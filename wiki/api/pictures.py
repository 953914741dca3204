from typing import Any

from django.http import HttpResponse
from rest_framework import serializers

from campaign.errors import NotFound
from campaign.images import CONTENT_TYPE
from campaign.models import Campaign, Member
from campaign.picture_sizes import largest_webp, picture_response
from campaign.pictures import LARGEST_UPLOAD, PictureField, SizeQuery
from campaign.web.fields import Body, Reply, ShortText
from campaign.web.routes import create, delete, get, listing
from wiki.models import Note, NotePicture
from wiki.queries.pictures import list_note_pictures
from wiki.services import pictures


class NotePictureOut(Reply):
    id = serializers.IntegerField(source="picture_id", help_text="The picture's id, as a page's `image` is.")
    width = serializers.IntegerField(source="picture.width")
    height = serializers.IntegerField(source="picture.height")

    class Meta:
        model = NotePicture
        fields = ["id", "name", "width", "height"]


class AddedPictureOut(NotePictureOut):
    reduced = serializers.BooleanField(help_text="The file had more pixels than can be kept.")

    class Meta(NotePictureOut.Meta):
        fields = [*NotePictureOut.Meta.fields, "reduced"]


class NotePictureIn(Body):
    picture = PictureField()
    name = ShortText(help_text="By default the file's. If it is taken, the reply has it with a number.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs | {"name": attrs.get("name") or self.initial_data["picture"].name}


def read_note_picture(member: Member, note_id: int, picture: int, *, size: str = "") -> HttpResponse:
    """Read one of a page's pictures, as a WebP file."""
    if not list_note_pictures(member, note_id).filter(picture=picture).exists():
        raise NotFound
    return picture_response(picture, size or largest_webp(picture))


UPLOAD: dict[str, Any] = {"body": NotePictureIn, "reply": AddedPictureOut, "largest": LARGEST_UPLOAD}

ROUTES = [
    listing("notes/<int:id>/pictures/", list_note_pictures, on=Note, reply=NotePictureOut),
    create("notes/<int:id>/pictures/", pictures.add_note_picture, on=Note, **UPLOAD),
    get(
        "notes/<int:id>/pictures/<int:picture>/",
        read_note_picture,
        on=Note,
        body=SizeQuery,
        media=CONTENT_TYPE,
    ),
    delete("notes/<int:id>/pictures/<int:picture>/", pictures.remove_note_picture, on=Note),
    create("campaigns/<int:id>/pictures/", pictures.add_picture, on=Campaign, **UPLOAD),
    delete("campaigns/<int:id>/pictures/<int:picture>/", pictures.remove_picture, on=Campaign),
]
