from io import StringIO

from django.core.management import call_command

from boonkeeper.api_docs.entry_kinds import GROUPS
from campaign.recording.kinds import EntryKind
from tests.support.databases import ROOT


def test_the_page_of_entry_kinds_is_up_to_date():
    printed = StringIO()
    call_command("entry_kinds", stdout=printed)
    page = (ROOT / "docs" / "entry-kinds.md").read_text("utf-8")
    assert page == printed.getvalue(), "Run: python manage.py entry_kinds > docs/entry-kinds.md"


def test_every_kind_is_in_exactly_one_listed_group():
    assert set(GROUPS) == set(EntryKind.__subclasses__())
    kinds = [kind.value for group in GROUPS for kind in group]
    assert len(kinds) == len(set(kinds))
