"""Exporting and importing, as the tests do it."""

import json

from django.apps import apps

from boonkeeper.transfer.layout import named_models
from campaign.models import Entry


def exported(person, path):
    response = person.send("GET", f"{path}/export/")
    assert response.status_code == 200, response.content
    return json.loads(response.getvalue())


def upload(person, document, path="/campaigns/import/", **options):
    """The raw response. `document` is bytes, or what JSON can hold."""
    body = document if isinstance(document, bytes) else json.dumps(document).encode()
    return person.api.generic("POST", f"/api/v1{path}", body, "application/json", **options)


def imported(person, document):
    """The new campaign's path."""
    response = upload(person, document)
    assert response.status_code == 201, response.content
    return f"/campaigns/{response.json()['id']}"


def row_counts():
    return {model: model.objects.count() for model in (*named_models().values(), Entry, *_ours())}


def _ours():
    return apps.get_app_config("transfer").get_models()


def refusal(person, document, path="/campaigns/import/"):
    """Why the file was refused. It must have left nothing behind."""
    before = row_counts()
    response = upload(person, document, path)
    assert response.status_code == 400, response.content
    assert row_counts() == before
    return response.json()["detail"]


def named(document, model, name):
    return next(row for row in document[model] if name in (row.get("name"), row.get("title")))
