"""Small TiddlyWikis and Kanka exports, and what the readers and the importer make of them."""

import json
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_STORED

import pytest
from PIL import Image

from tests.moving.vaults import read_file, zipped
from wiki.moving.markers import fill
from wiki.moving.shapes import Refused

KANKA_INFO = {"info.json": {"kanka_version": "3.1"}, "campaign.json": {"id": 7, "name": "Saltmarsh"}}


def png(colour="teal"):
    saved = BytesIO()
    Image.new("RGB", (4, 4), colour).save(saved, "PNG")
    return saved.getvalue()


def tiddler(title, text="", tags="", **fields):
    return {"title": title, "text": text, "tags": tags} | {
        name.replace("_", "-"): value for name, value in fields.items()
    }


def tiddlywiki(*stores, version="5.3.6", area=""):
    scripts = "".join(
        '<script class="tiddlywiki-tiddler-store" type="application/json">'
        + json.dumps(store).replace("<", "\\u003C")
        + "</script>"
        for store in stores
    )
    head = f'<!doctype html>\n<html><head><meta name="tiddlywiki-version" content="{version}" /></head>'
    return (
        f'{head}<body>{scripts}<div id="storeArea" style="display:none;">{area}</div></body></html>'.encode()
    )


def entry(number, name, html="", outer=None, **entity):
    """Its id across modules is `number`, and that within its module is 100 more."""
    return {"id": number + 100, "name": name, **(outer or {})} | {
        "entity": {"id": number, "name": name, "entry": html, "is_private": 0, **entity}
    }


def with_json(files):
    """A zip, in which whatever is neither text nor bytes is written as JSON."""
    saved = {
        path: each if isinstance(each, str | bytes) else json.dumps(each) for path, each in files.items()
    }
    return zipped(saved, ZIP_STORED)


def kanka(files=None, **modules):
    entries = {
        f"{folder}/{place}.json": each for folder in modules for place, each in enumerate(modules[folder])
    }
    return with_json(KANKA_INFO | entries | (files or {}))


class Read:
    """A source, with its pages by title and their markers written as links to titles."""

    def __init__(self, content):
        self.source = read_file(content, "sent")
        self._titles = {page.key: page.title for page in self.source.pages}
        self._names = {picture.key: picture.name for picture in self.source.pictures}
        self.titles = list(self._titles.values())
        self.skipped = {remark.name: remark.reason for remark in self.source.skipped}
        self.warnings = {remark.name: remark.reason for remark in self.source.warnings}

    def _written(self, text):
        return fill(text, self._titles.__getitem__, self._names.__getitem__)

    def __getitem__(self, title):
        page = next(page for page in self.source.pages if page.title == title)
        lines = [(line.name, self._written(line.value), line.private) for line in page.properties]
        return replace(
            page,
            text=self._written(page.text),
            summary=self._written(page.summary),
            secrets=[self._written(secret.text) for secret in page.secrets],
            properties=[line if line[2] else line[:2] for line in lines],
            parent=self._titles.get(page.parent),
        )


def refusal(content):
    with pytest.raises(Refused) as refused:
        Read(content)
    return refused.value.detail


def all_shown_to(table, person):
    """Each page that they can list, by the API and drawn, with its secrets, and the index and history."""
    shown = [person.browser.get(f"{table.path}/notes/{tab}").text for tab in ("", "tags/", "unwritten/")]
    shown.append(json.dumps(table.history(person)))
    for page in person.list(f"{table.path}/notes/"):
        path = f"/notes/{page['id']}/"
        shown += [
            json.dumps([person.get(path), person.list(f"{path}secrets/")]),
            person.browser.get(path).text,
        ]
    return "\n".join(shown)
