"""Adding a relation. It is stored as a property of its page, or as one of its secrets."""

from dataclasses import dataclass

from campaign.errors import BadInput
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode
from wiki.finder import Finder, links_seen_by
from wiki.limits import MOST_PROPERTIES
from wiki.links import handle, spelled
from wiki.models import Note
from wiki.services.notes import rewrite_page
from wiki.services.secrets import keep_secret
from wiki.targets import Target, page_target

# What a link can name that also has a place in the web.
PEOPLE = ("hero", "character")


@dataclass(frozen=True)
class AddedRelation:
    source: int
    target: int | None
    name: str
    secret: int | None


@action(gm=True)
def add_relation(
    act: Action, note_id: int, *, name: str, target: int | None = None, title: str = "", secret: bool = False
) -> AddedRelation:
    """Give a page a relation: the property `Serves: [[The Guild]]`, or a secret with those words."""
    note, finder = act.get(Note, note_id), Finder(act.member)
    if not (name := name.rstrip(": ")) or "[" in name or "]" in name or "%%" in name:
        raise BadInput("name", "Name the relation in plain words, such as “Serves”.")
    other = page_target(target) if target else _called(finder, title)
    # Not through `act`: as with any link, a hidden one must not block a player's undo of the other page.
    page = Note.seen_by(act.member).filter(pk=other.id).first() if other.is_page else None
    if other.is_page and page is None:
        raise BadInput("target", "There is no such note in this campaign.")
    page_id = page.id if page else None
    if page_id == note.id:
        raise BadInput("target", "A relation needs another page than this one.")
    if _has_relation(finder, note, name, other):
        raise Refusal(RefusalCode.NO_CHANGE, f"“{note.title}” has that relation already.")
    link = f"[[{finder.link_text(page) if page else finder.link_text_of(other)}]]"
    if secret:
        return AddedRelation(note.id, page_id, name, keep_secret(act, note, f"{name}: {link}").id)
    if page and _has_readers_kept_from(note, page):
        raise BadInput(
            "secret",
            f"“{page.title}” is hidden, and a property would give its name away. "
            "Make this a secret relation, or reveal that page first.",
        )
    if len(note.properties) >= MOST_PROPERTIES:
        raise Refusal(RefusalCode.TOO_MANY, f"A page holds at most {MOST_PROPERTIES} properties.")
    properties = [*note.properties, {"name": name, "value": link}]
    rewrite_page(act, note, {"properties": properties}, None, "adds a relation to {}")
    return AddedRelation(note.id, page_id, name, None)


def _called(finder: Finder, title: str) -> Target:
    if not title:
        raise BadInput("target", "Choose the page that the relation leads to.")
    found = finder.find(spelled(title))
    if found is None or not (found.target.is_page or found.target.kind in PEOPLE):
        raise BadInput(
            "title", f"Nothing here has the title “{title}”. Choose from the list, or write its page."
        )
    return found.target


def _has_relation(finder: Finder, note: Note, name: str, other: Target) -> bool:
    links = links_seen_by(finder.viewer).filter(note=note.id).values_list("relation", "title")
    namesakes = (typed for relation, typed in links if handle(relation) == handle(name))
    return any(finder.leads_to(typed, other.kind, other.id) for typed in namesakes)


def _has_readers_kept_from(note: Note, other: Note) -> bool:
    return other.hidden and not (note.hidden and set(note.known_to) <= set(other.known_to))
