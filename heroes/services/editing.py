"""Editing the text of a sheet, and the GM's notes on it."""

from typing import Any

from campaign.models import Entry, Recorded
from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.kinds import EntryKind, TableEntry
from campaign.recording.recorder import Action
from heroes.kinds import BoonEntry, HeroEntry, PropEntry, PursuitEntry
from heroes.models import Boon, Edge, Hero, Kit, Path, Prop, Quest
from heroes.services.rights import log_for
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import listed
from wiki.kinds import NoteEntry

EDITED: dict[type, EntryKind] = {
    Hero: HeroEntry.HERO_EDITED,
    Boon: BoonEntry.BOON_EDITED,
    Edge: BoonEntry.EDGE_EDITED,
    Prop: PropEntry.PROP_EDITED,
    Kit: PropEntry.KIT_EDITED,
    Path: PursuitEntry.PATH_EDITED,
    Quest: PursuitEntry.QUEST_EDITED,
}


def reserve_for_gm(act: Action, row: Any, values: dict[str, Any], names: Any, to: str) -> None:
    """A player may send these fields back as they are, but not change them."""
    if any(name in values and values[name] != getattr(row, name) for name in names):
        require_gm(act.member, to)


def last_writer(act: Action, row: Recorded, column: str) -> int | None:
    """The id of the member whose words this column holds."""
    history = Entry.objects.filter(campaign=act.campaign, touched__contains=f" {row.key} ", undone=False)
    newest_first = history.exclude(kind=TableEntry.UNDO).order_by("-seq")
    for actor, changes in newest_first.values_list("actor", "changes"):
        if any(change["row"] == row.key and column in change["after"] for change in changes):
            return actor
    return None


def edit_and_log(act: Action, hero: Hero, row: Any, values: dict[str, Any], version: int | None) -> list[str]:
    """Edit a Hero, or something of theirs. The public entry does not tell that a GM's note changed."""
    if "gm_note" in values:
        require_gm(act.member, "write the GM's note")
    was = row.name
    changed = edit(act, row, values, version)
    log_edit(act, hero, row, was, changed)
    return changed


def log_edit(act: Action, hero: Hero, row: Any, was: str, changed: list[str]) -> None:
    subject = was if row is hero else f"{hero.name}'s {was}"
    kind = EDITED[type(row)]
    if public := [_change(act, row, name) for name in changed if name != "gm_note"]:
        text = f"{act.member.name} edits {subject}: {listed(dict.fromkeys(public))}."
        # The table sets a Boon's maximum tier, so the GM is shown a change to it.
        log_for(act, hero, kind, text, data={"claim": True} if "max_tier" in changed else None)
    elif changed:
        log_for(act, hero, kind, f"{act.member.name} edits the GM's note on {subject}.", hidden=True)


_WORDS = {
    **dict.fromkeys(("power", "precision", "possibility"), "the dice"),
    "high_concept": "the High Concept",
    "boon_id": "the limit",
    **dict.fromkeys(("any_pool", "free_with_favor"), "its terms"),
    "serves": "whom it serves",
    "favor_cost": "the Favor cost",
    **dict.fromkeys(("walked_by", "stepped_off_by", "completed_by"), "its terms"),
    **dict.fromkeys(("anchor", "strength", "ambition", "upheaval"), "their story"),
    **dict.fromkeys(("created_in_session", "pursued_in_session"), "its age"),
}


def _change(act: Action, row: Any, name: str) -> str:
    if name == "trouble":
        return f"the {act.rules.trouble_name}"
    if name == "name":
        return f"now called {row.name}"
    if name in ("tier", "max_tier"):
        return f"{name.replace('max_', 'maximum ')} {getattr(row, name)}"
    return _WORDS.get(name, f"the {name.replace('_', ' ')}")


def reveal_note(act: Action, hero: Hero, row: Any, column: str) -> None:
    """Move the GM's note to the end of a text that everyone reads."""
    note = row.gm_note
    if not note:
        raise Refusal(RefusalCode.NOTHING_TO_REVEAL, f"There is no GM's note on {row.name}.")
    edit(act, row, {"gm_note": "", column: f"{getattr(row, column)}\n\n{note}".strip()})
    log_for(act, hero, NoteEntry.NOTE_REVEALED, f"{act.member.name} reveals, of {row.name}: {note}")
