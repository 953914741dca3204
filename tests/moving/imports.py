"""Sending a wiki to the import route, as an outside tool would."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.moving.vaults import zipped
from tests.support.audit import audited
from wiki.models import Note
from wiki.reader import Reader


def send_import(person, campaign, files, query="", name="vault.zip", **options):
    """The raw response. `files` are a vault's, by path, or the bytes of one file."""
    content = files if isinstance(files, bytes) else zipped({".obsidian/app.json": "{}"} | files)
    form = {"file": SimpleUploadedFile(name, content)}
    with audited():
        return person.api.post(f"/api/v1{campaign}/notes/import/?{query}", form, **options)


def imported(table, files, query="", **options):
    response = send_import(table.gm, table.path, files, query, **options)
    assert response.status_code == (200 if "preview=true" in query else 201), response.content
    return response.json()


def pages(table, person=None):
    """By title."""
    return {page["title"]: page for page in (person or table.gm).list(f"{table.path}/notes/")}


def secrets(table, title, person=None):
    """The texts of that page's."""
    page = pages(table)[title]["id"]
    return [secret["text"] for secret in (person or table.gm).list(f"/notes/{page}/secrets/")]


def linked_from(table, page, person=None):
    """The ids of the pages that its text leads to, in order."""
    reader = Reader((person or table.gm).member)
    return list(map(int, re.findall(r'data-note="(\d+)"', reader.html(Note.objects.get(pk=page["id"]).text))))


def undo_import(table, report):
    return table.gm.post(f"{table.path}/history/{report['entry']}/undo/")


def reasons(remarks):
    """By name."""
    return {remark["name"]: remark["reason"] for remark in remarks}
