"""Writes exports. Each goes to a temporary file first, so that a slow download holds no transaction open."""

import base64
import json
import time
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from tempfile import SpooledTemporaryFile
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify

from boonkeeper.transfer.layout import FORMAT, MARK, columns, key_of, row_models
from campaign.errors import NotFound
from campaign.models import Campaign, Entry, Member, Picture
from campaign.recording.guards import require_gm
from campaign.recording.transactions import snapshot

IN_MEMORY = 2**20


def export_campaign(member: Member) -> FileResponse:
    """Export the whole campaign, secrets included, as one JSON document."""
    require_gm(member, "export the campaign")
    with snapshot():
        campaign = next(records(Campaign.objects.filter(pk=member.campaign_id)), None)
        if campaign is None:
            raise NotFound
        lists = {
            key_of(model): records(model._default_manager.filter(campaign=member.campaign_id))
            for model in (*row_models(), Entry)
        }
        text = document("campaign", {"exported_by": member.id, "campaign": campaign}, lists)
        return download(text, campaign["name"], ".json", "application/json")


def records(rows: QuerySet) -> Iterator[dict[str, Any]]:
    model: Any = rows.model
    names = [field.attname for field in columns(model)]
    in_order = rows.order_by("seq" if model is Entry else "id").values(*names)
    return in_order.iterator(chunk_size=2 if model is Picture else 20)


def document(kind: str, head: dict[str, Any], lists: Mapping[str, Iterable[dict[str, Any]]]) -> Iterator[str]:
    """JSON with one record a line, which editors and `diff` can cope with."""
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain).encode
    head = {"format": FORMAT, MARK: kind, "exported_at": timezone.now(), **head}
    yield "{\n" + ",\n".join(f'"{key}": {encode(value)}' for key, value in head.items())
    for key, rows in lists.items():
        yield f',\n"{key}": ['
        for place, row in enumerate(rows):
            yield f"{',' * bool(place)}\n{encode(row)}"
        yield "\n]"
    yield "\n}\n"


def _plain(value: Any) -> str:
    return value.isoformat() if isinstance(value, datetime) else base64.b64encode(value).decode()


def download(text: Iterable[str], name: str, ending: str, media: str) -> FileResponse:
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 (the response closes it)
    try:
        for piece in text:
            file.write(piece.encode())
            # Lets other requests' threads run.
            time.sleep(0)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    filename = f"{slugify(name, allow_unicode=True)[:50] or 'boonkeeper'}-{timezone.now():%Y-%m-%d}{ending}"
    response = FileResponse(file, as_attachment=True, filename=filename, content_type=media)
    response.block_size = 2**16
    return response
