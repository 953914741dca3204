"""The zip. It is written a few pages or one picture at a time, so that memory stays small."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.http import FileResponse

from campaign.models import Member, Picture
from campaign.recording.secrecy import onlooker
from campaign.recording.transactions import give_way, snapshot
from campaign.web.downloads import spooled
from wiki.finder import Finder
from wiki.models import Note, Pin, Secret
from wiki.moving.export.layout import Layout
from wiki.moving.export.pages import page_file

PAGES_AT_ONCE = 25
TABLE = "table"
MEDIA = "application/zip"
# A plain file that its owner can write and anyone can read.
_FILE_MODE = 0o100644 << 16


def export_notes(member: Member, *, audience: str = "") -> FileResponse:
    """Export the pages that you may see as a zip of Markdown files and pictures, which Obsidian opens."""
    viewer = onlooker(member.campaign) if audience == TABLE else member
    ending = "-notes.zip" if viewer.is_gm else "-players-notes.zip"
    with snapshot():
        return spooled(lambda file: write_vault(viewer, file), member.campaign.name, ending, MEDIA)


def write_vault(viewer: Member, file: IO[bytes]) -> None:
    with ZipFile(file, "w") as archive:
        for path, content, method in _files(viewer):
            entry = ZipInfo(path, time.localtime()[:6])
            entry.external_attr = _FILE_MODE
            archive.writestr(entry, content, method)
            give_way()


def _files(viewer: Member) -> Iterator[tuple[str, str | bytes, int]]:
    layout = Layout(viewer)
    finder = Finder(viewer)
    yield ".obsidian/app.json", json.dumps({"attachmentFolderPath": layout.picture_folder}), ZIP_DEFLATED
    ids = list(layout.titles)
    for start in range(0, len(ids), PAGES_AT_ONCE):
        batch = ids[start : start + PAGES_AT_ONCE]
        secrets = defaultdict(list)
        for secret in Secret.seen_by(viewer).filter(note__in=batch).defer(*Secret.derived):
            secrets[secret.note_id].append(secret)
        pins = defaultdict(list)
        for pin in Pin.seen_by(viewer).filter(map__in=batch):
            pins[pin.map_id].append(pin)
        for note in Note.seen_by(viewer).filter(pk__in=batch).defer(*Note.derived):
            text = page_file(note, secrets[note.id], pins[note.id], finder, layout)
            yield layout.paths[note.id], text, ZIP_DEFLATED
    for (picture, _), name in layout.picture_files.items():
        content = Picture.objects.values_list("content", flat=True).get(pk=picture)
        yield f"{layout.picture_folder}/{name}", bytes(content), ZIP_STORED
