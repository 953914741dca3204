"""Writes exports as JSON."""

import base64
import json
import time
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import IO

from django.db.models import Field, QuerySet
from django.http import FileResponse
from django.utils import timezone

from boonkeeper.transfer.layout import FORMAT, MARK, Layout, Model, Record, campaign_layout, key_of
from campaign.errors import NotFound
from campaign.models import Campaign, Entry, Member, Picture
from campaign.recording.guards import require_gm
from campaign.recording.transactions import snapshot
from campaign.web.downloads import spooled


def export_campaign(member: Member) -> FileResponse:
    """Export the whole campaign, secrets included, as one JSON document."""
    require_gm(member, "export the campaign")
    layout = campaign_layout()
    with snapshot():
        campaign = next(records(Campaign.objects.filter(pk=member.campaign_id), layout[Campaign]), None)
        if campaign is None:
            raise NotFound
        lists = {
            model: records(model._default_manager.filter(campaign=member.campaign_id), fields)
            for model, fields in layout.items()
            if model is not Campaign
        }
        text = document("campaign", layout, {"exported_by": member.id, "campaign": campaign}, lists)
        return download(text, campaign["name"], ".json", "application/json")


def records(rows: QuerySet, fields: Iterable[Field]) -> Iterator[Record]:
    in_order = rows.order_by("seq" if rows.model is Entry else "id")
    values = in_order.values(*[field.attname for field in fields])
    return values.iterator(chunk_size=2 if rows.model is Picture else 20)


def document(
    kind: str, layout: Layout, head: Record, lists: Mapping[Model, Iterable[Record]]
) -> Iterator[str]:
    """JSON with one record a line, which editors and `diff` can cope with."""
    names = {key_of(model): [field.attname for field in fields] for model, fields in layout.items()}
    head = {"format": FORMAT, MARK: kind, "exported_at": timezone.now(), "columns": names, **head}
    yield "{\n" + ",\n".join(f'"{key}": {encode(value)}' for key, value in head.items())
    for model, rows in lists.items():
        yield f',\n"{key_of(model)}": ['
        separator = "\n"
        for row in rows:
            yield separator + encode(row)
            separator = ",\n"
        yield "\n]"
    yield "\n}\n"


def _plain(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else base64.b64encode(value).decode()


encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_plain).encode


def download(text: Iterable[str], name: str, ending: str, media: str) -> FileResponse:
    def write(file: IO[bytes]) -> None:
        for piece in text:
            file.write(piece.encode())
            # Lets other requests' threads run.
            time.sleep(0)

    return spooled(write, name, ending, media)
