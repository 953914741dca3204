"""The pages of an import, without a browser."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Job
from tests.moving.imports import imported
from tests.moving.vaults import zipped
from tests.support.audit import unchanged
from wiki.models import Note

MARKUP = "<img src=x onerror=alert(1)>"


def preview(table, files, **choices):
    form = {"file": SimpleUploadedFile("vault.zip", files if isinstance(files, bytes) else zipped(files))}
    upload = table.gm.api.post(f"/api/v1{table.path}/notes/uploads/", form).json()
    with unchanged():
        return table.gm.browser.get(f"{table.path}/notes/import/preview/", upload | choices)


def test_remarks_with_one_cause_are_one_line(table):
    files = {"Mill.md": "Eels.", "a.pdf": "%PDF", "b.pdf": "%PDF", "Old/Weir.md": "Gone."}
    groups = preview(table, files, leave_out="Old").context["skipped"]
    assert [[name for name, _ in group.remarks] for group in groups] == [["a.pdf", "b.pdf"], ["Old"]]


def test_a_files_words_stay_text_in_the_preview(table):
    text = f'---\ntags: ["{MARKUP}"]\nsummary: "{MARKUP}"\n---\n{MARKUP}'
    html = preview(table, {f"{MARKUP}/{MARKUP}.md": text, f"{MARKUP}.pdf": "%PDF", "Mill.md": "Eels."}).text
    assert MARKUP not in html
    assert html.count("&lt;img src=x") > 5


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"upload": "0" * 32}, "no longer here"),
        ({"upload": "../db"}, "pload"),
        ({"tag_kind": "npc=dragon"}, "person, place"),
    ],
)
def test_a_preview_that_cannot_be_made_says_why_where_the_files_are_chosen(table, choices, cause):
    response = preview(table, {"Mill.md": "Eels."}, **choices)
    assert response.status_code == 400
    assert cause in response.context["refusal"]
    assert "Choose a folder" in response.text


def test_a_wiki_that_does_not_fit_offers_its_folders_to_leave_out(table, monkeypatch):
    monkeypatch.setattr(Note, "most", 2)
    files = {"Mill.md": "Eels.", "Old/Weir.md": "Reeds."}
    html = preview(table, files).text
    assert "at most 2 pages" in html
    assert "Leave out Old" in html
    assert "at most 2 pages" not in preview(table, files, leave_out="Old").text


def test_a_second_import_offers_to_update_the_first(table):
    files = {"Mill.md": "Eels.", "Weir.md": "Reeds."}
    imported(table, files)
    assert "2 unchanged" in preview(table, files).text
    assert preview(table, files, again="false").context["report"]["new"] == 2


def test_the_page_follows_only_an_import_that_began_after_it(table):
    imported(table, {"Mill.md": "Eels."})
    begun = f"{table.path}/notes/import/begun/?after={Job.objects.get().id}"
    assert table.gm.browser.get(begun).text == ""
    imported(table, {"Weir.md": "Reeds."})
    assert table.gm.browser.get(begun).text == f"{table.path}/notes/import/{Job.objects.latest('id').id}/"


def test_a_report_that_is_no_longer_kept_points_to_the_history(table):
    assert "it is in the history" in table.gm.browser.get(f"{table.path}/notes/import/999999/").text
