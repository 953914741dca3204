"""Where links lead, for whom, and what embeds and live lists show."""

import re

import pytest

from campaign.recording.deriving import derive_missing
from tests.frameworks.cast import Game
from tests.secrecy.looking import undo
from tests.support.audit import unaudited
from tests.support.heroes import id_of, ready
from tests.support.markup import words_of
from tests.support.play import Stage
from tests.transfer.files import exported, imported
from tests.wiki.cast import ids, secret
from tests.world.cast import note
from wiki import live_lists
from wiki.finder import Finder
from wiki.models import Note
from wiki.reader import LOOP, MOST_BOXES, NO_SUCH_PART, TOO_DEEP, TOO_MUCH, Reader


def html(person, text, page=None):
    return Reader(person.member).html(text, page=page)


def address(person, target):
    return re.search('href="([^"]*)"', html(person, f"[[{target}]]"))[1]


def page_of(person, target):
    found = re.match(r"/notes/(\d+)/", address(person, target))
    return found and int(found[1])


def link_text(person, page):
    return Finder(person.member).link_text(Note.objects.get(pk=page))


def backlinks(person, page):
    return [found["title"] for found in person.list(f"/notes/{page}/backlinks/")]


def listed(person, lines):
    return re.findall(r'data-note="\d+">([^<]*)', html(person, f"```pages\n{lines}\n```"))


def test_a_link_reaches_a_heading_here_or_on_another_page(table):
    mill = note(table, "Old Mill", text="## The *Cellar*: damp\n[[#the cellar damp]]")
    assert address(table.owner, "Old Mill#Inside#The Cellar: damp") == f"/notes/{mill}/#part-the-cellar-damp"
    page = table.owner.browser.get(f"/notes/{mill}/").text
    assert 'id="part-the-cellar-damp"' in page
    assert 'href="#part-the-cellar-damp"' in page


def test_every_form_of_link_is_a_backlink_and_nothing_else_is(table):
    mill = note(table, "Old Mill", aliases=["The Wheel"])
    forms = [
        "[[old mill#Cellar]]",
        "[[Places/Old Mill.md|it]]",
        "![[Old Mill]]",
        "[[The Wheel]]",
        "[a](Old%20Mill)",
    ]
    for number, text in enumerate([*forms, "`[[Old Mill]]`", "[[Old Mill #2]]"]):
        note(table, str(number), text=text)
        assert (f'data-note="{mill}"' in html(table.owner, text)) == (text in forms)
    assert backlinks(table.owner, mill) == ["0", "1", "2", "3", "4"]


def test_every_title_can_be_linked(table):
    titles = [
        "Room",
        "Room #4",
        "[NPC] Reeve",
        "A|B",
        "x]]y",
        "[",
        "C#",
        "#4",
        "Ward#4",
        "DC",
        "AC/DC",
        "a.md",
    ]
    titles += ["Inn~3", "50%% off", "back\\", "`tick`", "map.png", "\ufdfa" * 200, "Room"]
    pages = {note(table, title): title for title in titles}
    links = {page: link_text(table.owner, page) for page in pages}
    note(table, "Index", text="| a |\n|-|\n" + "".join(f"| [[{link}]] |\n" for link in links.values()))
    for page, title in pages.items():
        assert (title, page_of(table.owner, links[page])) == (title, page)
        assert (title, backlinks(table.owner, page)) == (title, ["Index"])
    for typed in ("Room #4", "[NPC] Reeve", "C#", "#4", "Ward#4", "AC/DC"):
        assert pages[page_of(table.owner, typed)] == typed
    assert ">A|B</a>" in html(table.owner, "[[A｜B]]")


def test_a_player_cannot_take_over_the_gms_links_to_a_secret_page(table):
    vault = note(table, "The Vault", hidden=True)
    note(table, "Plot", text="[[The Vault]] [[The Vault#Door]]", hidden=True)
    theirs = note(table, "The Vault", by=table.owner)
    note(table, "The Vault#Door", by=table.owner)
    assert [page_of(table.gm, "The Vault"), page_of(table.gm, "The Vault#Door")] == [vault, vault]
    assert (backlinks(table.gm, vault), backlinks(table.gm, theirs)) == (["Plot"], [])
    assert (page_of(table.owner, "The Vault"), link_text(table.owner, theirs)) == (theirs, "The Vault")
    mine = Note.objects.get(pk=theirs)
    assert [twin.id for twin in Finder(table.gm.member).twins(mine)] == [vault]
    assert Finder(table.owner.member).twins(mine) == []


def test_no_writing_or_renaming_of_another_page_moves_a_link(table):
    older, inn = note(table, "Barn"), note(table, "Inn")
    note(table, "Road", text="[[Inn]]")
    table.gm.patch(f"/notes/{older}/", title="Inn")
    table.gm.patch(f"/notes/{inn}/", title="The Bell")
    newer, aliased = note(table, "Inn"), note(table, "Hut", aliases=["Inn"])
    assert page_of(table.owner, "Inn") == inn
    links = {page: link_text(table.owner, page) for page in (older, newer, aliased)}
    table.gm.delete(f"/notes/{inn}/")
    assert {page: page_of(table.owner, link) for page, link in links.items()} == {
        page: page for page in links
    }
    undo(table)
    assert page_of(table.owner, "Inn") == inn


def test_twins_keep_their_links_through_export_and_import(table):
    second = note(table, "Barn", text="Second")
    note(table, "Inn", text="First")
    table.gm.patch(f"/notes/{second}/", title="Inn")
    note(table, "Road", text=f"![[Inn]] ![[{link_text(table.gm, second)}]]")
    copy = imported(table.gm, exported(table.gm, table.path))
    [road] = [page["id"] for page in table.gm.list(f"{copy}/notes/") if page["title"] == "Road"]
    assert "Inn First Inn Second" in words_of(table.gm.browser.get(f"/notes/{road}/").text)


def test_the_gm_can_reuse_an_old_title_that_nothing_links_to(table):
    table.gm.patch(f"/notes/{note(table, 'Inn')}/", title="The Bell")
    assert note(table, "Inn") == page_of(table.owner, "Inn")


def test_a_link_in_narration_keeps_an_old_title_too(table):
    stage, inn = Stage(table), note(table, "Inn")
    table.gm.post(f"{stage.path}/narration/", text="At the [[inn]]")
    table.gm.patch(f"/notes/{inn}/", title="The Bell")
    note(table, "Inn")
    assert page_of(table.owner, "Inn") == inn


def test_a_folder_tells_twins_apart(table):
    inns = [note(table, "Inn", parent=note(table, town)) for town in ("Harbour", "Hill")]
    assert [page_of(table.owner, link) for link in ("Harbour/Inn", "World/Hill/Inn#Bar")] == inns
    assert words_of(html(table.owner, "[[World/Hill/Inn]]")) == "Inn"


def test_twins_stored_without_ranks_lead_where_they_did_and_can_be_linked_apart(table):
    with unaudited():
        rows = [
            Note.objects.create(campaign=table.campaign, author=table.gm.member, title="Inn", hidden=hidden)
            for hidden in (True, False, False)
        ]
        derive_missing(table.campaign.id)
    assert page_of(table.gm, "Inn") == rows[1].id
    assert [page_of(table.gm, link_text(table.gm, row.id)) for row in rows] == [row.id for row in rows]


def test_a_link_names_a_hero_a_scene_or_a_play_session(table):
    stage = Stage(table)
    unwritten = html(table.owner, "[[The ambush]]")
    later = table.gm.post(f"{table.path}/scenes/", title="The ambush")["id"]
    assert address(table.owner, "ash") == f"/heroes/{stage.ash}/"
    assert address(table.owner, "The gate") == f"{stage.path}/"
    [session] = table.gm.list(f"{table.path}/sessions/")
    assert address(table.owner, "Session 1") == f"/sessions/{session['id']}/"
    assert address(table.gm, "The ambush") == f"/scenes/{later}/"
    assert html(table.owner, "[[The ambush]]") == unwritten


def test_a_page_and_a_hero_of_one_name_keep_their_links(table):
    bo = note(table, "Bo")
    ash, _ = ready(table), ready(table, table.other, "Bo")
    note(table, "Ball", text="[[Ash]] and [[Bo]]")
    page = note(table, "Ash")
    assert (address(table.gm, "Ash"), page_of(table.gm, "Bo")) == (f"/heroes/{id_of(ash)}/", bo)
    assert page_of(table.gm, link_text(table.gm, page)) == page
    assert address(table.gm, "Hero/Bo").startswith("/heroes/")


def test_a_sheet_lists_what_mentions_its_hero_for_each_viewer(table):
    stage = Stage(table)
    note(table, "Ball", text="[[Ash]] danced")
    note(table, "Plot", gm_note="[[Ash]] dies")
    secret(table, note(table, "Debt"), "[[Ash]] owes", to=[table.owner])
    table.gm.patch(f"{stage.path}/", gm_note="Tempt [[Ash]]")
    table.gm.post(f"{table.path}/scenes/", title="Ambush", description="For [[Ash]]")

    def mentions(person):
        sheet = person.browser.get(f"/heroes/{stage.ash}/").text
        return re.findall(
            "<bdi>(.*?)</bdi>", sheet.partition('id="mentioned-in"')[2].partition("</section>")[0]
        )

    assert mentions(table.gm) == ["Ball", "Debt", "Plot", "The gate", "Ambush"]
    assert (mentions(table.owner), mentions(table.other)) == (["Ball", "Debt"], ["Ball"])


def test_a_character_is_linked_and_lists_its_mentions(db):
    game = Game()
    note(game, "Ball", text="[[Wren]] danced")
    assert address(game.owner, "Wren") == game.sheet
    assert "<bdi>Ball</bdi>" in game.owner.browser.get(game.sheet).text


def test_an_embed_shows_a_page_a_section_or_a_block(table):
    text = "Top\n# Cellar\nDamp\n## Vat\nSour ^vat-1\n# Loft\n- Dry\n\n^loft-1"
    note(table, "Mill", text=text, gm_note="Haunted")
    assert words_of(html(table.gm, "![[Mill]]")) == "Mill Top Cellar Damp Vat Sour Loft Dry"
    assert words_of(html(table.gm, "![[Mill#Cellar|In]]")) == "In Cellar Damp Vat Sour"
    assert words_of(html(table.gm, "![[Mill#^vat-1|In]] ![[Mill#^loft-1|Up]]")) == "In Sour Up Dry"
    assert NO_SUCH_PART in html(table.gm, "![[Mill#Roof]]")


def test_an_embed_shows_a_section_of_a_secret_to_those_who_know_it(table):
    mill = note(table, "Mill", text="Top")
    missing = html(table.other, "![[Mill#GM notes|In]]")
    secret(table, mill, "## GM notes\nHaunted", to=[table.owner])
    for person in (table.gm, table.owner):
        assert words_of(html(person, "![[Mill#GM notes|In]]")) == "In GM notes Haunted"
    assert html(table.other, "![[Mill#GM notes|In]]") == missing


def test_an_embed_of_a_secret_page_is_that_of_a_missing_one(table):
    missing = html(table.other, "![[Vault]]")
    note(table, "Vault", text="Gold", hidden=True, known_to=ids(table.owner))
    assert "Gold" in html(table.owner, "![[Vault]]")
    assert html(table.other, "![[Vault]]") == missing


def test_a_loop_of_embeds_says_why_and_loses_nothing(table):
    first = note(table, "A", text="Alpha ![[B]] after")
    note(table, "B", text="Beta ![[A]]")
    assert words_of(html(table.owner, "Alpha ![[B]] after", first)) == f"Alpha B Beta A {LOOP} after"


def test_embeds_stop_at_their_depth_and_their_number(table):
    for number in range(5):
        note(table, f"P{number}", text=f"text{number} " + f"![[P{number + 1}]] " * 10)
    drawn = html(table.owner, "![[P0]] end")
    assert ("text2" in drawn, "text3" in drawn, TOO_DEEP in drawn) == (True, False, True)
    assert TOO_MUCH in html(table.owner, "![[P4]] " * (MOST_BOXES + 1))
    assert drawn.count('class="embed"') == MOST_BOXES + 1
    assert words_of(drawn).endswith("end")


def test_a_live_list_shows_the_pages_that_fit_and_that_the_viewer_may_see(table):
    harbour = note(table, "Harbour", kind="place")
    inn, den = note(table, "Inn", parent=harbour), note(table, "Den", parent=harbour, hidden=True)
    rank = [{"name": "Rank", "value": "Mate of [[Inn]]"}]
    note(table, "Guard 10", kind="person", tags=["NPC"], parent=inn, summary="A *tall* one", properties=rank)
    note(table, "Guard 2", kind="person", tags=["npc", "dead"], parent=den)
    note(table, "Spy", kind="person", tags=["npc"], hidden=True)
    assert listed(table.gm, "tag: #npc") == ["Guard 2", "Guard 10", "Spy"]
    assert listed(table.owner, "tag: npc\nwithout: Dead") == ["Guard 10"]
    assert listed(table.gm, "kind: person\nin: [[Harbour]]") == ["Guard 2", "Guard 10"]
    assert listed(table.owner, "kind: person\nin: [[Harbour]]") == ["Guard 10"]
    assert html(table.owner, "```pages\nin: [[Den]]\n```") == html(
        table.owner, "```pages\nin: [[Nowhere]]\n```"
    )
    shown = html(table.owner, "```pages\nin: Inn\nshow: summary, rank\n```")
    assert words_of(shown) == "Page Summary Rank Guard 10 A tall one Mate of Inn"
    headed = html(table.owner, "```pages\nin: Inn\nshow: summary, rank\nhead: Who, In short\n```")
    assert words_of(headed) == "Who In short Rank Guard 10 A tall one Mate of Inn"


def test_a_long_live_list_counts_the_rest(table, monkeypatch):
    monkeypatch.setattr(live_lists, "MOST_ROWS", 2)
    for title in "ABC":
        note(table, title)
    assert "And 1 more" in html(table.gm, "```pages\n```")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("colour: <red>", "“colour: &lt;red&gt;” does not begin with"),
        ("kind: dragon", "“dragon” is no kind of page"),
        ("tag:", "Nothing follows “tag:”"),
        ("tag: " + "a," * 21, "more than 20"),
    ],
)
def test_a_malformed_live_list_says_why_and_shows_as_typed(table, lines, reason):
    drawn = html(table.owner, f"```pages\n{lines}\n```\nAfter")
    assert reason in drawn
    assert f"<code>{lines[:4]}" in drawn
    assert "<p>After</p>" in drawn


def test_the_links_of_a_text_take_one_query(table, django_assert_num_queries):
    for number in range(5):
        note(table, f"Page {number}")
    reader = Reader(table.owner.member)
    with django_assert_num_queries(1):
        reader.html(" ".join(f"[[Page {number}]]" for number in range(5)))
