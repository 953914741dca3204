"""A page as a Markdown file."""

import sys

import yaml

from wiki.finder import Finder
from wiki.models import Note, Pin, Secret
from wiki.moving import seal
from wiki.moving.export.layout import Layout
from wiki.moving.export.links import LinkWriter
from wiki.moving.importer.origins import wording_of


class _Dumper(yaml.SafeDumper):
    pass


def _as_string(dumper: _Dumper, value: str) -> yaml.ScalarNode:
    """Between single quotation marks an apostrophe is doubled, and a search for the link would miss it."""
    style = '"' if "[[" in value and "'" in value else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", value, style)


_Dumper.add_representer(str, _as_string)


def page_file(note: Note, secrets: list[Secret], pins: list[Pin], finder: Finder, layout: Layout) -> str:
    """For the finder's viewer. `secrets` and `pins` are those that they know."""
    is_gm, links = finder.viewer.is_gm, LinkWriter(finder, layout, note.id)
    # In any other edition, the pictures that they may not see are missing anyway.
    players_read = is_gm and (not note.hidden or bool(note.known_to))
    text = links.text(note.text, players_read=players_read)
    callouts = []
    if is_gm:
        passages = [("" if secret.hidden else seal.TOLD, secret.text) for secret in secrets]
        passages += [(seal.RUNNING_NOTES, note.gm_note)] if note.gm_note else []
        callouts = [_callout(f"[!secret] {title}", links.text(passage)) for title, passage in passages]
    else:
        # What they have been told is no secret to them.
        told = [_callout("[!note] Told", links.text(secret.text)) for secret in secrets]
        text = "\n\n".join(filter(None, [text, *told]))
    front = _own_keys(note, pins, layout, links.line(note.summary, players_read=players_read))
    if is_gm:
        front |= {"private": note.hidden, "opposition": note.opposition, "circumstances": note.circumstances}
    front = {key: value for key, value in front.items() if value}
    for key, each in zip(_property_keys(note), note.properties, strict=True):
        front[key] = links.line(each["value"], players_read=players_read)
    if links.typed_as:
        front[seal.TYPED_AS] = links.typed_as
    written = yaml.dump(front, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=sys.maxsize)
    wording = wording_of(note)[: seal.STAMP_LENGTH] if is_gm else ""
    stamp = seal.Stamp(seal.identity_of(note.campaign_id, note.id), wording)
    return seal.sealed(written, text, callouts, stamp)


def _own_keys(note: Note, pins: list[Pin], layout: Layout, summary: str) -> dict[str, object]:
    pictures = layout.pictures_of[note.id].values()
    return {
        "title": note.title != layout.stems[note.id] and note.title,
        "kind": str(note.kind),
        "summary": summary,
        "aliases": layout.other_names[note.id],
        "tags": note.tags,
        "parent": note.id in layout.astray and f"[[{layout.stems[layout.parents[note.id]]}]]",
        "image": note.image_id and f"[[{layout.main_picture_file(note.image_id, note.id)}]]",
        "pictures": [f"[[{layout.picture_file(each.id, each.name)}|{each.name}]]" for each in pictures],
        "pins": [_pin(pin, layout) for pin in pins],
        "resolved": note.resolved,
        "locked": note.locked,
    }


def _pin(pin: Pin, layout: Layout) -> dict[str, object]:
    rest = {
        "page": pin.note_id and f"[[{layout.stems[pin.note_id]}]]",
        "label": pin.label,
        "hidden": pin.hidden,
    }
    return {"x": pin.x, "y": pin.y} | {key: value for key, value in rest.items() if value}


def _property_keys(note: Note) -> list[str]:
    """A name that is repeated, or is one of our own keys, gets a number."""
    keys, taken = [], set(seal.OWN_KEYS)
    for each in note.properties:
        key, number = each["name"], 1
        while key.lower() in taken or (number == 1 and seal.NUMBERED.search(key)):
            number += 1
            key = f"{each['name']} ({number})"
        taken.add(key.lower())
        keys.append(key)
    return keys


def _callout(head: str, text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in [head.strip(), *text.split("\n")])
