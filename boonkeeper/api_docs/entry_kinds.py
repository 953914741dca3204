"""The API guide's table of the kinds of history entry."""

from boonkeeper.dates.kinds import DateEntry
from boonkeeper.posts.kinds import PostEntry
from campaign.recording.kinds import EntryKind, TableEntry
from frameworks.kinds import FrameworksEntry
from heroes.kinds import BoonEntry, ConditionEntry, HeroEntry, PropEntry, PursuitEntry
from scenes.kinds import BoardEntry, RollEntry, SceneEntry
from wiki.kinds import NoteEntry, PinEntry, SecretEntry
from world.kinds import FactEntry

GROUPS: list[type[EntryKind]] = [
    RollEntry,
    SceneEntry,
    BoardEntry,
    PostEntry,
    HeroEntry,
    ConditionEntry,
    BoonEntry,
    PropEntry,
    PursuitEntry,
    FactEntry,
    NoteEntry,
    SecretEntry,
    PinEntry,
    FrameworksEntry,
    DateEntry,
    TableEntry,
]

INTRODUCTION = """\
# Kinds of history entry

The values of an entry's `kind` in the [API](api.md). Later releases add more, so pass over an unknown one.
`python manage.py entry_kinds > docs/entry-kinds.md` writes this page from each app's `kinds` module.

| About | Kinds |
|---|---|
"""


def entry_kinds_page() -> str:
    page = INTRODUCTION
    for group in GROUPS:
        kinds = ", ".join(f"`{kind}`" for kind in group)
        page += f"| {group.__doc__} | {kinds} |\n"
    return page
