"""The pins on a map.

Whether a player may see a pin depends on two pages, and either can be hidden later. So the entries are for
the GM alone, and the players learn of a pin from the map.
"""

from typing import TypedDict, Unpack

from campaign.errors import BadInput
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode
from wiki.finder import Finder
from wiki.kinds import NoteEntry, PinEntry
from wiki.limits import DEEPEST_FILING, MOST_PINS
from wiki.links import handle
from wiki.models import Note, NoteKind, Pin
from wiki.queries.reading import breadcrumbs
from wiki.services.entries import log_page
from wiki.services.notes import begin_page


class PinValues(TypedDict, total=False):
    x: float
    y: float
    note: int | None
    title: str
    label: str
    hidden: bool
    hide_new_page: bool


@action(gm=True)
def place_pin(act: Action, note_id: int, **values: Unpack[PinValues]) -> Pin:
    """Drop a pin on a page's main picture, which makes that a map."""
    on = act.get(Note, note_id)
    # A pin outlasts the picture, so it does not rest on this one.
    if on.peek("image_id") is None:
        raise Refusal(RefusalCode.NO_PICTURE, f"“{on.peek('title')}” has no main picture to put a pin on.")
    if Pin.seen_by(act.member).filter(map=on.id).count() >= MOST_PINS:
        raise Refusal(RefusalCode.TOO_MANY, f"A map holds at most {MOST_PINS:,} pins.")
    pin = Pin(map_id=on.id)
    _fill_in(act, pin, values)
    _log(act, act.add(pin), PinEntry.PIN_PLACED, "places")
    return pin


@action(gm=True)
def edit_pin(act: Action, pin_id: int, **values: Unpack[PinValues]) -> Pin:
    """Move a pin, or change what it stands for. One that was kept from the table stays so."""
    pin = act.get(Pin, pin_id)
    before = pin.state()
    keeps_its_secret = "hidden" not in values and _has_a_hidden_page(act, pin)
    if keeps_its_secret:
        values.setdefault("hide_new_page", True)
    _fill_in(act, pin, values)
    if keeps_its_secret and not _has_a_hidden_page(act, pin):
        pin.hidden = True
    if changed := {column for column, value in pin.state().items() if value != before[column]}:
        _log(act, pin, PinEntry.PIN_EDITED, "moves" if changed <= {"x", "y"} else "changes")
    return pin


@action(gm=True)
def reveal_pin(act: Action, pin_id: int) -> Pin:
    """Let a pin be seen by whoever can see its map and its page. It reveals neither."""
    pin = act.get(Pin, pin_id)
    if pin.hidden:
        pin.hidden = False
        _log(act, pin, PinEntry.PIN_REVEALED, "reveals")
    return pin


@action(gm=True)
def hide_pin(act: Action, pin_id: int) -> Pin:
    """Keep a pin from the players. They may still know its page, but not where it is."""
    pin = act.get(Pin, pin_id)
    if not pin.hidden:
        pin.hidden = True
        _log(act, pin, PinEntry.PIN_HIDDEN, "hides")
    return pin


@action(gm=True)
def remove_pin(act: Action, pin_id: int) -> None:
    """Take a pin off its map. Its page stays."""
    pin = act.get(Pin, pin_id)
    pin.gone = True
    _log(act, pin, PinEntry.PIN_REMOVED, "removes")


def _fill_in(act: Action, pin: Pin, values: PinValues) -> None:
    for column, value in values.items():
        if column in ("x", "y", "label", "hidden"):
            setattr(pin, column, value)
    if page_id := values.get("note"):
        pin.note_id = act.named(Note, page_id, "note").id
    elif title := values.get("title"):
        pin.note_id = _page_called(act, pin, title, values.get("hide_new_page")).id
    elif "note" in values:
        pin.note_id = None
    if not pin.note_id and not pin.label:
        raise BadInput("label", "Give the pin a page or a label.")


def _has_a_hidden_page(act: Action, pin: Pin) -> bool:
    page_id = pin.peek("note_id")
    return bool(page_id and act.follow(Note, page_id).peek("hidden"))


def _page_called(act: Action, pin: Pin, title: str, hide_new_page: bool | None) -> Note:
    """A new one is a place inside the map's page."""
    if holders := Finder(act.member).holders(handle(title)):
        return act.get(Note, holders[0].id)
    on = act.follow(Note, pin.map_id)
    has_room = len(breadcrumbs(act.member, on)) + 1 < DEEPEST_FILING
    hidden = (pin.hidden or on.hidden) if hide_new_page is None else hide_new_page
    parent_id = on.id if has_room else None
    return begin_page(act, {"title": title, "kind": NoteKind.PLACE, "parent_id": parent_id, "hidden": hidden})


def _log(act: Action, pin: Pin, kind: PinEntry, deed: str) -> None:
    if pin.peek("follows_source"):
        pin.follows_source = False
    if written := act.added(Note):
        # A page's revisions begin with an entry that its readers have. This one says nothing of the pin.
        log_page(act, written[0], NoteEntry.NOTE_WRITTEN, "writes {}")
        return
    page = act.follow(Note, pin.note_id).peek("title") if pin.note_id else ""
    on = act.follow(Note, pin.map_id).peek("title")
    text = f"{act.member.name} {deed} the pin “{pin.peek('label') or page}” on the map of “{on}”."
    act.log(kind, text, data={"pin": pin.id}, hidden=True)
