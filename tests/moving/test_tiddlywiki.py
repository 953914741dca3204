"""What each part of a TiddlyWiki becomes."""

import json
import re
from base64 import b64encode

import pytest

from tests.moving.imports import imported
from tests.moving.other_wikis import (
    Read,
    all_shown_to,
    png,
    refusal,
    tiddler,
    tiddlywiki,
)
from tests.moving.vaults import zipped
from tests.support.markup import words_of
from wiki.moving.sources import copying

PICTURE = tiddler("gull.png", b64encode(png()).decode(), type="image/png")
ROW = '<tr><td><$link><$view field="title"/></$link></td><td><$view field="high-concept"/></td></tr>'
TABLE = f'<table>\n<tr><th>Who</th><th>High Concept</th></tr>\n<$list filter="[tag[a]]">{ROW}</$list></table>'


def read(*tiddlers):
    return Read(tiddlywiki(tiddlers))


def page(text, tags="", **fields):
    others = [tiddler("Old Mill", "Flour.", miller="''Ada''"), PICTURE]
    return read(tiddler("Inn", text, tags, **fields), *others)["Inn"]


@pytest.mark.parametrize(
    ("wikitext", "markdown"),
    [
        ("!One\n!!! Two", "# One\n\n### Two"),
        ("''a'' //b// ~~c~~ __d__ `e*` -- f", "**a** _b_ ~~c~~ d `e*` – f"),
        ("one\ntwo<br>three\n\nfour", "one two\nthree\n\nfour"),
        ('"""\none\ntwo\n"""', "one\ntwo"),
        ("* a\n** b\n**# c\n* d", "- a\n  - b\n    1. c\n- d"),
        ("> a\n>* b\n>** c", "> a\n> \n> - b\n>   - c"),
        ("<<<\nAway\n<<< Ada", "> Away\n> \n> _Ada_"),
        ("; Toll\n: A coin", "**Toll**\n\nA coin"),
        ("|!A|!B|\n|[[it|Old Mill]]|b|", "| A | B |\n| --- | --- |\n| [[Old Mill|it]] | b |"),
        ("```js\n''a'' [[b]]\n```", "```js\n''a'' [[b]]\n```"),
        ("[[Old Mill]]s, [[the mill|Old Mill]]", "[[Old Mill]]s, [[Old Mill|the mill]]"),
        ('<$link to="Old Mill">there</$link>', "[[Old Mill|there]]"),
        ("[[soon|Not Written]]", "[[Not Written|soon]]"),
        ("Look![[Old Mill]]", "Look\\![[Old Mill]]"),
        (
            "[[map|https://a.example/m]] https://a.example//b",
            "[map](https://a.example/m) <https://a.example//b>",
        ),
        ("[ext[map|https://a.example/m]]", "[map](https://a.example/m)"),
        ("[[Ada] ran to [[Old Mill]]", "\\[\\[Ada\\] ran to [[Old Mill]]"),
        ("{{Old Mill}}", "![[Old Mill]]"),
        ("{{Old Mill!!miller}} of {{!!title}}", "**Ada** of Inn"),
        ("[img width=200 [A gull|gull.png]] {{gull.png}}", "![[gull.png|A gull|200]] ![[gull.png]]"),
        ("[img[https://a.example/g.jpg]]", "![](https://a.example/g.jpg)"),
        ("@@.threecolumns\nwide\n@@\n\n@@color:red;red@@", "wide\n\nred"),
        ("''never closed\n\nplain", "**never closed**\n\nplain"),
        ("At <name of inn> by <math><mi>x</mi></math>", "At \\<name of inn> by x"),
        ("<$link to=<<where>>>there</$link>", "there"),
        ("2*3 and 50%% # [!gm]", "2\\*3 and 50\\%\\% # \\[!gm\\]"),
    ],
)
def test_wikitext_becomes_markdown(wikitext, markdown):
    inn = page(wikitext)
    assert (inn.text, inn.secrets) == (markdown, [])


@pytest.mark.parametrize(
    ("kind", "text", "markdown"),
    [
        ("text/markdown", "*a* [b](#Old%20Mill) [[c|Old Mill]]", "*a* [[Old Mill|b]] [[Old Mill|c]]"),
        ("text/html", "<b>a</b> ''b''", "**a** ''b''"),
        ("text/plain", "* a\n[[b]]", "\\* a\n\\[\\[b\\]\\]"),
        ("application/json", '{"a": 1}', '```\n{"a": 1}\n```'),
    ],
)
def test_a_text_of_another_type_is_no_wikitext_but_keeps_its_secrets(kind, text, markdown):
    inn = page(f"{text}@@.gm a trap@@", type=kind)
    assert inn.text == markdown
    assert ["a trap" in secret for secret in inn.secrets] == [True]


@pytest.mark.parametrize(
    ("version", "text"), [("5.2.7", "[[OldMill]] OldMill NoPage"), ("5.3.0", "OldMill ~OldMill NoPage")]
)
def test_camel_case_links_where_that_version_did(version, text):
    tiddlers = [tiddler("Inn", "OldMill ~OldMill NoPage"), tiddler("OldMill")]
    assert Read(tiddlywiki(tiddlers, version=version))["Inn"].text.replace("\\", "") == text


def test_tags_and_fields_tell_kind_parent_summary_and_properties():
    wiki = read(
        tiddler("Salt Town", tags="location"),
        tiddler("The Docks", tags="location [[Salt Town]]"),
        tiddler("Guild", tags="organization"),
        PICTURE,
        tiddler(
            "Ada",
            tags="character Guild [[Salt Town]] [[The Docks]] macro",
            high_concept="Miller of [[Salt Town]]",
            best_trick="Reads //flour//",
            rival="Guild",
            aliases="[[The Miller]] Addy",
            image="gull.png",
            created="20240101000000000",
        ),
    )
    ada = wiki["Ada"]
    assert [wiki[title].kind for title in wiki.titles] == ["place", "place", "faction", "person"]
    assert (ada.parent, wiki["The Docks"].parent) == ("The Docks", "Salt Town")
    assert ada.tags == ["character", "Guild", "Salt Town", "The Docks", "macro"]
    assert (ada.summary, ada.other_names) == ("Miller of [[Salt Town]]", ["The Miller", "Addy"])
    assert ada.properties == [
        ("Best trick", "Reads _flour_"),
        ("Rival", "[[Guild]]"),
        ("Member of", "[[Guild]]"),
        ("Also under", "[[Salt Town]]"),
    ]
    assert ada.main_picture == "gull.png"
    assert wiki.source.pictures[0].read() == png()


def test_system_tiddlers_drafts_templates_and_entries_that_are_none_are_skipped():
    wiki = read(
        tiddler("$:/SiteTitle", "Saltmarsh"),
        tiddler("Draft of 'Inn'", "half") | {"draft.of": "Inn"},
        tiddler("Footer", tags="$:/tags/ViewTemplate"),
        tiddler("Song", "AAAA", type="audio/mp3"),
        {"text": "no title"},
        7,
        {"title": 12, "text": ["odd", {"but": "kept"}], "tags": ["two words"]},
        tiddler("Inn", "<$button>Ring</$button> [[Footer]]", "macro"),
    )
    assert (wiki.source.name, wiki.titles) == ("Saltmarsh", ["12", "Inn"])
    assert list(wiki.skipped) == ["Draft of 'Inn'", "Footer", "Song", "$:/", "sent"]
    assert (wiki["12"].text, wiki["12"].tags) == ("[[odd]] [[kept]]", ["two words"])
    assert wiki["Inn"].text == "Ring Footer"


def test_the_authors_own_calls_are_dropped_and_reported_with_their_addresses_and_words_kept():
    text = '{{||Header}}\n\n<<rimg "https://a.example/a.jpg" "200">> <<box Careful>>'
    wiki = read(tiddler("Inn", text), tiddler("Header", "---"))
    assert wiki["Inn"].text == "![](https://a.example/a.jpg)"
    assert wiki["Inn"].gm_note == "Left out of the TiddlyWiki's text:\n\n```\n<<box Careful>>\n```"
    assert list(wiki.warnings) == ["{{||Header}}", "<<rimg>>", "<<box>>", "Pictures on other sites"]
    assert "It is in “Inn”." in wiki.warnings["<<rimg>>"]
    assert (wiki["Inn"].folder, wiki["Header"].folder) == ("", "Templates")


@pytest.mark.parametrize(
    ("wikitext", "lines"),
    [
        ('<$list filter="[tag[a]!tag[b c]sort[title]]"><$link/><br></$list>', "tag: a\nwithout: b c"),
        ('<$list filter="[tag<currentTiddler>] -[tag[gm]]"/>', "tag: Inn\nwithout: gm"),
        ("{{{ [all[current]tagging[]] }}}", "tag: Inn"),
        ('<<list-links "[tag[a]]">>', "tag: a"),
        ('<<toc "a">>', "tag: a"),
        ('<$list filter="[tag[a]]">{{!!title}}: {{!!best-trick}}</$list>', "tag: a\nshow: Best trick"),
        (
            TABLE,
            "tag: a\nshow: Summary\nhead: Who, High Concept",
        ),
    ],
)
def test_a_list_by_tags_is_live(wikitext, lines):
    assert page(wikitext).text == f"```pages\n{lines}\n```"


def test_lists_side_by_side_follow_their_heads():
    inn = page('|!Old|!New|\n|^<$list filter="[tag[a]]"/>|^<$list filter="[tag[b]]"/>|')
    assert inn.text == "**Old**\n\n```pages\ntag: a\n```\n\n**New**\n\n```pages\ntag: b\n```"


def test_any_other_list_is_fixed_or_left_to_the_gm():
    assert page('<$list filter="[[Old Mill]] Quay"/>').text == "- [[Old Mill]]\n- [[Quay]]"
    wiki = read(tiddler("Inn", '<$list filter="[tag[a]] [tag[b]]"/>'))
    assert (wiki["Inn"].text, list(wiki.warnings)) == ("", ["[tag[a]] [tag[b]]"])
    assert "[tag[a]] [tag[b]]" in wiki["Inn"].gm_note


@pytest.mark.parametrize(
    ("wikitext", "public", "secret"),
    [
        ("Kind @@.gm and false@@ too", "Kind too", "and false"),
        ("Kind\n\n@@.gm\n* a\n\nb\n@@\n\ntoo", "Kind\n\ntoo", "- a\n\nb"),
        ("Kind\n@@.gm\na\n\nb\n@@", "Kind", "a b"),
        ("@@.box.GM\na\n@@\n\nKind", "Kind", "a"),
        ("Kind @@.gm a @@color:red;b@@ c@@", "Kind", "a b c"),
        ("* Kind @@.gm never closed\n\nb", "- Kind", "never closed b"),
        ("|Kind|@@.gm a|b@@|", "|  |  |\n| --- | --- |\n| Kind |  |", "a|b"),
        ("Kind`s @@.gm a@@ it`s", "Kind`s it`s", "a"),
        ("[[Kind] @@.gm a@@ too]]", "\\[\\[Kind\\] too\\]\\]", "a"),
        ("{{Kind @@.gm a@@}}", "{{Kind }}", "a"),
        ("```\nKind @@.box a @@.gm b@@", "```\nKind \n```", "a @@.gm b"),
        ('Kind<div class="gm">a</div>', "Kind", "a"),
        ("Kind<!-- a [[Old Mill]] -->", "Kind", "a [[Old Mill]]"),
        ('Kind<$reveal state="$:/gm" type="match" text="yes">a</$reveal>', "Kind", "a"),
        ('Kind <<secret "a b">>', "Kind", "a b"),
    ],
)
def test_a_passage_for_the_gm_is_a_secret(wikitext, public, secret):
    inn = page(wikitext)
    assert (inn.text, inn.secrets) == (public, [secret])


@pytest.mark.parametrize(
    ("tags", "private"),
    [("private", True), ("Private public", True), ("gm public", True), ("GM", True), ("GM public", False)],
)
def test_tags_that_make_a_page_private(tags, private):
    assert page("Words", tags).private is private


def test_a_private_page_gives_the_table_only_its_passages_for_players():
    text = "A front.\n\n@@.player\nA warm inn. @@.gm Too warm.@@\n@@\n\n@@.player never closed"
    inn = page(text, "private location", high_concept="Smugglers", owner="Ada", image="gull.png")
    assert (inn.private, inn.text, inn.tags) == (False, "A warm inn.", ["location"])
    assert (inn.summary, inn.main_picture) == ("", None)
    assert inn.secrets == ["A front.\n\nnever closed", "![[gull.png]]", "Too warm."]
    assert inn.properties == [("Summary", "Smugglers", True), ("Owner", "Ada", True)]


def test_a_page_without_a_mark_among_public_ones_is_pointed_out():
    wiki = read(tiddler("A", tags="public"), tiddler("B", tags="player"), tiddler("Plot"))
    assert list(wiki.warnings) == ["Plot"]


def test_a_link_that_gives_away_a_private_title_works_and_is_pointed_out():
    wiki = read(tiddler("Ada", "Serves [[a stranger|The Eel]]"), tiddler("The Eel", tags="private"))
    assert (wiki["Ada"].text, list(wiki.warnings)) == ("Serves [[The Eel|a stranger]]", ["The Eel"])


def test_a_list_by_a_private_pages_tag_is_a_secret_with_the_same_pages():
    wiki = read(
        tiddler("Cult", '<$list filter="[tag<currentTiddler>!tag[dead]]"/>', "private organization"),
        tiddler("Bo", tags="character Cult dead"),
        tiddler("Ada", tags="character Cult"),
    )
    assert wiki["Cult"].secrets == ["- [[Ada]]"]
    assert (wiki["Ada"].tags, wiki["Ada"].properties) == (["character"], [("Member of", "[[Cult]]", True)])


def test_a_later_store_wins_and_a_json_export_reads_the_same():
    assert Read(tiddlywiki([tiddler("Inn", "old")], [tiddler("Inn", "new")]))["Inn"].text == "new"
    export = json.dumps([tiddler("Café", "''né''\r\n\r\nici")], ensure_ascii=False, indent=4)
    for content in (export.encode(), export.encode("utf-16"), zipped({"wiki/tiddlers.json": export})):
        assert Read(content)["Café"].text == "**né**\n\nici"


WHOLE = tiddlywiki([tiddler("Inn", "Words")])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (WHOLE[: WHOLE.index(b"Words")], "cut short"),
        (WHOLE[: WHOLE.index(b"<script")], "cut short"),
        (b'[{"title": "Inn", "text": "Wor', "cut short"),
        (b'[{"title": "Inn", "text": ' + b"[" * 100_000, "nested too deeply"),
        (tiddlywiki().replace(b"<body>", b'<body><pre id="encryptedStoreArea">{}</pre>'), "encrypted.*JSON"),
        (
            tiddlywiki(version="5.1.23", area='<div title="Inn"><pre>Words</pre></div>'),
            "before version 5.2.*JSON",
        ),
        (zipped({"tiddlywiki.info": "{}", "tiddlers/Inn.tid": "title: Inn"}), "server.*JSON"),
        (zipped({"a.html": WHOLE, "b.html": WHOLE}), "one at a time"),
        (tiddlywiki([tiddler("$:/core")]), "no pages"),
        (b"<!doctype html><p>A page about TiddlyWiki</p>", "no wiki"),
        (b'[{"name": "Inn"}]', "no wiki"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(content, cause):
    assert re.search(cause, refusal(content))


@pytest.mark.parametrize("opening", ["<div>", "@@.a ", "''//__", "<<<\n<<<<\n", "<%if a%>"])
def test_wikitext_that_is_nested_too_deeply_is_kept_in_a_secret_and_stops_nothing(opening):
    wiki = read(tiddler("Deep", f"first {opening * 200}@@.gm last@@"), tiddler("Inn", "Words"))
    assert "last" not in wiki["Deep"].text
    assert "last" in wiki["Deep"].secrets[-1]
    assert wiki["Inn"].text == "Words"


def test_a_private_page_of_lists_within_lists_stays_private():
    deep = page(f"{'*' * 20} <div>\n\n" * 13 + "@@.player last@@", "private")
    assert (deep.private, deep.text) == (True, "")
    assert "last" in deep.secrets[-1]


def test_a_field_is_copied_only_so_often(monkeypatch):
    monkeypatch.setattr(copying, "MOST_COPIED", 8)
    assert page("{{!!toll}} " * 3, toll="coin").text == "coin coin [[Inn|toll]]"


CAMPAIGN = tiddlywiki(
    [
        PICTURE,
        tiddler("Folk", TABLE),
        tiddler("Hush1 Cult", "hush2", "private organization", aim="hush3"),
        tiddler("Hush4 Cave", tags="private location"),
        tiddler("hush5.png", b64encode(png("red")).decode(), "private", type="image/png"),
        tiddler(
            "Inn", "hush6\n\n@@.player\nA warm inn.\n@@", "private", high_concept="hush7", aliases="hush8"
        ),
        tiddler("inn", "A lesser one."),
        tiddler("A|B #1?", "An odd one."),
        tiddler(
            "Ada",
            "[[one|Inn]] [[two|inn]] [[three|A|B #1?]] [img[gull.png]] "
            "@@.gm hush9 {{!!motive}}@@ <!-- hush10 -->\n\n"
            "{{Inn}} {{Hush1 Cult}} {{Hush1 Cult!!aim}} {{Hush1 Cult||Card}} "
            "<<card 'Hush4 Cave'>> [img[hush5.png]]",
            "a character [[Hush1 Cult]] [[Hush4 Cave]]",
            high_concept="A miller",
            motive="hush11",
            gm_note="hush12",
            patron="Hush1 Cult",
            image="hush5.png",
        ),
    ]
)


@pytest.mark.parametrize("hidden", [False, True])
def test_imported_its_links_and_lists_work_and_the_table_learns_no_secret(table, hidden):
    report = imported(table, CAMPAIGN, f"hidden={hidden}".lower())
    assert (report["format"], report["pages"], report["pictures"]) == ("tiddlywiki", 7, 2)
    ids = {page["title"]: page["id"] for page in table.gm.list(f"{table.path}/notes/")}
    if hidden:
        assert table.owner.list(f"{table.path}/notes/") == []
        for title in ids:
            if not title.startswith("Hush"):
                table.gm.post(f"/notes/{ids[title]}/reveal/")
    ada = table.owner.browser.get(f"/notes/{ids['Ada']}/").text
    reached = {words: int(number) for number, words in re.findall(r'data-note="(\d+)">(one|two|three)<', ada)}
    assert reached == {"one": ids["Inn"], "two": ids["inn"], "three": ids["A|B #1?"]}
    assert "A warm inn." in ada
    assert "Who High Concept Ada A miller" in words_of(table.owner.browser.get(f"/notes/{ids['Folk']}/").text)
    assert re.findall(r"hush\d+", all_shown_to(table, table.owner).lower()) == []
    assert set(re.findall(r"hush(\d+)", all_shown_to(table, table.gm).lower())) == set(map(str, range(1, 13)))
