"""Pictures on rows: taking an upload, storing it, and showing it only to those who may see its row."""

import threading
from collections.abc import Callable
from typing import Any

from django.apps import apps
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from rest_framework import serializers

from campaign.access import visible_row
from campaign.errors import NotFound, Problem
from campaign.images import (
    CONTENT_TYPE,
    KINDS,
    MOST_BYTES,
    CleanImage,
    Unreadable,
    clean_image,
    one_at_a_time,
)
from campaign.models import GameRow, Member, Picture
from campaign.picture_sizes import Size, largest_webp, picture_response
from campaign.recording.recorder import Action
from campaign.web.fields import Body
from campaign.web.routes import Route, delete, get, post
from campaign.web.strict import TooLarge
from rulebook.refusal import Refusal, RefusalCode

# Replaced pictures count too: undo may want them back. So there is room for the largest wiki twice over.
MOST_PICTURES = 12_000
# Room for a form's boundaries and headers around the largest file.
LARGEST_UPLOAD = MOST_BYTES + 2**16
# Pictures are decoded one at a time. Each that waits holds a thread, and the tables need the rest.
MOST_UPLOADS = 6
_uploads = threading.BoundedSemaphore(MOST_UPLOADS)


class TooManyUploads(Problem):
    status = 429
    code = "rate_limited"


class PictureField(serializers.FileField):
    """Gives a `CleanImage`. A body is read before its service runs, so the slow work holds no lock."""

    default_error_messages = {
        "required": "Choose a picture.",
        "invalid": "Send the file as multipart/form-data.",
    }
    # The codes that `complaints` leaves as they are.
    own_words = tuple(default_error_messages)

    def __init__(self, side: int | None = None, **options: Any) -> None:
        self.side = side
        super().__init__(**{"help_text": f"A {KINDS} file of up to {MOST_BYTES // 2**20} MB.", **options})

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, UploadedFile):
            self.fail("invalid" if data else "required")
        if (data.size or 0) > MOST_BYTES:
            raise TooLarge(MOST_BYTES)
        if not _uploads.acquire(blocking=False):
            detail = f"This server takes {MOST_UPLOADS} pictures at a time. Send yours again in a moment."
            raise TooManyUploads(detail, retry_after=5)
        try:
            # The file is read only when its turn comes, so a large one waits on disk.
            with one_at_a_time:
                return clean_image(data.read(), self.side)
        except Unreadable as cause:
            raise serializers.ValidationError(str(cause)) from cause
        finally:
            _uploads.release()


class SizeQuery(Body):
    size = serializers.ChoiceField(
        Size.choices,
        required=False,
        help_text="By default the largest WebP. `full` is a JPEG for a picture of over 25 million pixels.",
    )


def put_picture(act: Action, row: GameRow, column: str, image: CleanImage | None) -> bool:
    """Store the image and point the row at it, or at nothing. False if the row showed just that already."""
    present = getattr(row, f"{column}_id")
    if image is None:
        setattr(row, column, None)
        return present is not None
    if present and Picture.objects.filter(pk=present, content=image.content).exists():
        return False
    setattr(row, f"{column}_id", store_picture(act, image))
    return True


def store_picture(act: Action, image: CleanImage) -> int:
    stored = Picture.objects.filter(campaign=act.campaign)
    if stored.count() >= MOST_PICTURES:
        raise Refusal(RefusalCode.TOO_MANY, f"A campaign holds at most {MOST_PICTURES:,} pictures.")
    return stored.create(campaign=act.campaign, **image.columns).pk


def may_see_picture(member: Member, picture_id: int) -> bool:
    """Whether a row that this member can see points to it now."""
    return any(
        model.seen_by(member).filter(**{field.name: picture_id}).exists()
        for model in apps.get_models()
        if issubclass(model, GameRow)
        for field in model._meta.concrete_fields
        if field.related_model is Picture
    )


def picture_routes(
    path: str, service: Callable[..., Any], *, on: Any, reply: Any, side: int | None = None
) -> list[Route]:
    """POST, DELETE and GET for the picture column that the path ends in.

    `service(member, row_id, picture=None)` calls `put_picture`, logs, and returns the row. For
    `heroes/<int:id>/portrait/` the names are `set_hero_portrait`, `remove_hero_portrait` and
    `read_hero_portrait`.
    """
    column = path.split("/")[-2]
    name, whose = f"{on._meta.model_name}_{column}", f"the {column} of a {on._meta.verbose_name}"

    def remove(member: Member, row_id: int) -> None:
        service(member, row_id, None)

    def read(member: Member, row_id: int, *, size: str = "") -> HttpResponse:
        picture_id = getattr(visible_row(member, on, row_id), f"{column}_id")
        if picture_id is None:
            raise NotFound(f"There is no {column} yet.")
        return picture_response(picture_id, size or largest_webp(picture_id))

    remove.guard = service.guard  # type: ignore[attr-defined]
    remove.__doc__, read.__doc__ = f"Remove {whose}.", f"Read {whose}, as a WebP file."
    body = type(f"{on.__name__}{column.title()}Upload", (Body,), {"picture": PictureField(side)})
    return [
        post(path, service, name=f"set_{name}", on=on, body=body, reply=reply, largest=LARGEST_UPLOAD),
        delete(path, remove, name=f"remove_{name}", on=on),
        get(path, read, name=f"read_{name}", on=on, body=SizeQuery, media=CONTENT_TYPE),
    ]
