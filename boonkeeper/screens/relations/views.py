"""The web. The server draws its list, and static/js/atlas/web.js draws the web from that list."""

from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boonkeeper.screens.relations.ties import CHARACTER, HERO, PAGE, Key, Tie, ids_of
from boonkeeper.screens.relations.web import Node, Web, web_around, web_of_tag
from campaign.models import Member
from campaign.web.pages import page, typed_id, typed_line
from frameworks.models import Character
from heroes.models import Hero
from wiki.finder import names_seen_by
from wiki.links import stem
from wiki.models import Note, Secret
from wiki.queries import reading


@dataclass(frozen=True)
class Strand:
    """A tie, as the list has it under one of its ends."""

    tie: Tie
    other: Node
    is_outward: bool
    secret: Secret | None
    # Its link has a title that the page had only while it was hidden, which leads no player there.
    has_secret_title: bool


@page(Note)
def note_web(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    return _around(request, member, Key(PAGE, note.id), note.title)


@page(Hero)
def hero_web(request: HttpRequest, member: Member, hero: Hero) -> HttpResponse:
    return _around(request, member, Key(HERO, hero.id), hero.name)


@page(Character)
def character_web(request: HttpRequest, member: Member, character: Character) -> HttpResponse:
    return _around(request, member, Key(CHARACTER, character.id), character.name)


@page()
def tag_web(request: HttpRequest, member: Member) -> HttpResponse:
    tag = typed_line(request, "tag").lstrip("# ")
    web = web_of_tag(member, tag, typed_id(request, "part"))
    return _drawn(request, member, web, f"#{tag}" if tag else "a tag", f"{urlencode({'tag': tag})}&")


@page(Note, gm=True)
def relation_dialog(request: HttpRequest, member: Member, note: Note) -> HttpResponse:
    return render(request, "relations/relation_dialog.html", {"note": note})


def _around(request: HttpRequest, member: Member, centre: Key, name: str) -> HttpResponse:
    return _drawn(request, member, web_around(member, centre, typed_id(request, "part")), name)


def _drawn(request: HttpRequest, member: Member, web: Web, name: str, query: str = "") -> HttpResponse:
    nodes = {node.key: node for node in web.nodes}
    held = Secret.seen_by(member).filter(pk__in=[tie.secret for tie in web.ties if tie.secret])
    secrets = {secret.id: secret for secret in held.only("hidden", "known_to")}
    secret_titles = _secret_titles(member, ids_of(nodes, PAGE)) if member.is_gm else set()
    strands = defaultdict(list)
    for tie in web.ties:
        secret, is_lost = secrets.get(tie.secret or 0), (tie.target, tie.written_as) in secret_titles
        strands[tie.source].append(Strand(tie, nodes[tie.target], True, secret, is_lost))
        strands[tie.target].append(Strand(tie, nodes[tie.source], False, secret, is_lost))
    context = {
        "web": web,
        "name": name,
        "centre": next((node for node in web.nodes if node.steps == 0), None),
        "query": query,
        "entries": [(node, strands[node.key]) for node in web.nodes],
        "players": reading.players(member) if member.is_gm and secrets else [],
    }
    return render(request, "relations/web.html", context)


def _secret_titles(gm: Member, pages: list[int]) -> set[tuple[Key, str]]:
    names = names_seen_by(gm).filter(gm_only=True, note__in=pages).values_list("note", "handle")
    return {(Key(PAGE, note), stem(title)) for note, title in names}
