"""Sending a wiki to the import route, as an outside tool would."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.moving.vaults import zipped
from tests.support.audit import audited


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
