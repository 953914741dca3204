"""What a note may cost to draw. Here the clock is stopped, and `bench/inputs.py` does the timing."""

import itertools
import sys
import unicodedata
from html import unescape

import pytest

from boonkeeper.screens.search.excerpts import excerpt
from campaign.models import Campaign, Member, Role
from campaign.search import fold
from tests.wiki.long_notes import COSTLY, LONGEST, ORDINARY, ragged_table
from wiki.reader import TOO_COSTLY, Reader
from wiki.text import allowance, parsing


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    run_clock(monkeypatch, lambda: 0)


def run_clock(monkeypatch, clock):
    monkeypatch.setattr(allowance, "thread_time", clock)
    monkeypatch.setattr(allowance, "monotonic", clock)


@pytest.fixture
def renderer(db):
    return lambda: Reader(Member(id=1, campaign=Campaign(id=1), role=Role.GM))


def as_typed(text):
    return f'<p class="notice">{TOO_COSTLY}</p><p class="typed as-typed" tabindex="0">{text}</p>'


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_note_of_the_greatest_length_is_drawn(renderer, name):
    assert LONGEST - 100 < len(ORDINARY[name]) <= LONGEST
    assert TOO_COSTLY not in renderer().html(ORDINARY[name])


@pytest.mark.parametrize(
    "name",
    [
        "65 ragged tables",
        "one ragged table",
        "one wide table",
        "widest table that is tried",
        "tiny tables",
        "tiny items",
        "open brackets",
        "open addresses",
        "one run of stars",
        "many runs of stars",
        "unmatched emphasis",
        "one reference, often used",
        "one wiki link, often used",
    ],
)
def test_a_costly_note_shows_as_typed_and_says_why(renderer, name):
    assert unescape(renderer().html(COSTLY[name])) == as_typed(COSTLY[name])


def test_html_in_a_costly_note_stays_text(renderer):
    shown = renderer().html("<script>alert(1)</script>\n\n" + ragged_table(250, 260))
    assert TOO_COSTLY in shown
    assert "&lt;script&gt;alert(1)&lt;/script&gt;" in shown


def test_the_texts_of_one_page_share_its_time(renderer, monkeypatch):
    ticks = itertools.count()
    run_clock(monkeypatch, lambda: next(ticks) * allowance.MOST_SECONDS / 100)
    page, text = renderer(), "*a* " * 12
    assert "<em>" in page.html(text)
    assert page.html(text + "*b*") == as_typed(text + "*b*")
    assert page.html("") == ""
    assert "<em>" in renderer().html(text + "*b*")


@pytest.mark.parametrize("mark", ["- ", "> ", "1. ", "> - "])
@pytest.mark.parametrize("depth", [7, 15, 16, 31, 200])
def test_no_word_is_lost_however_deeply_it_is_nested(renderer, mark, depth):
    shown = renderer().html(f"{mark * depth}pearl\n\nshore")
    assert "pearl" in shown
    assert "<p>shore</p>" in shown


def test_a_list_keeps_its_shape_fifteen_deep_and_its_words_beyond(renderer):
    shown = renderer().html("".join(f"{'  ' * depth}- step{depth}.\n" for depth in range(20)))
    assert shown.count("<ul>") == 15
    assert [depth for depth in range(20) if f"step{depth}." not in shown] == []


def test_a_link_with_an_enormous_address_stays_text(renderer):
    link = f"[map](https://example.org/{'a' * parsing.LONGEST_ADDRESS})"
    assert renderer().html(f"*See* {link}") == f"<p><em>See</em> {link}</p>\n"


def test_a_costly_note_is_accepted_opens_and_can_be_removed(table):
    text = COSTLY["65 ragged tables"].strip()
    note = table.owner.post(f"{table.path}/notes/", title="Ledger", text=text)["id"]
    table.gm.patch(f"/notes/{note}/", gm_note="The **Reeve** keeps it")
    page = table.gm.browser.get(f"/notes/{note}/").content.decode()
    assert as_typed(text) in page
    assert "<strong>Reeve</strong>" in page
    assert "Remove the page" in page
    table.owner.delete(f"/notes/{note}/")


def test_a_pile_of_accents_is_never_sorted_whole():
    """Sorted whole, every accent below the letter would come before every one above it."""
    accents = [
        chr(point)
        for point in range(sys.maxunicode)
        if unicodedata.combining(unicodedata.normalize("NFKD", chr(point))[0])
    ]
    for accent in accents:
        assert fold(accent * 60 + "\u0334")[-1] == "\u0334", ascii(accent)
    assert fold("E\u0301lodie " + "★" * 70) == "élodie " + "★" * 70


def test_an_excerpt_finds_its_place_far_into_a_long_note():
    found = excerpt("Große Cafe\u0301s " * 5_000 + "am FLUẞ entlang", ["fluss"])
    assert (found.before[-3:], found.match, found.after) == ("am ", "FLUẞ", " entlang")
