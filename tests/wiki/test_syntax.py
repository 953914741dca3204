"""What a text becomes, whoever reads it."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from wiki.text.parsing import parse, plain_words, without_brackets
from wiki.text.secrets import split_secrets
from wiki.text.slots import Anchor, Embed, LinkTo, LiveList, PictureOf


def html(text):
    return "".join(piece for piece in parse(text).pieces if isinstance(piece, str)).replace("\n", "")


def slots(text):
    return [piece for piece in parse(text).pieces if not isinstance(piece, str | Anchor)]


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("a ==bright *red*== lamp", "<mark>bright <em>red</em></mark>"),
        ("~~gone~~", "<s>gone</s>"),
        ("one<br>two<BR />three", "one<br>two<br>three"),
        ("- [ ] rope", '<li class="task"><input type="checkbox" disabled="" aria-label="To do">'),
        ("- [x] rope", 'checked=""'),
        ("- [?] rope", 'checked=""'),
        (
            "> [!warning] Thin *ice*\n> Keep off",
            '<p class="callout-title">Thin <em>ice</em></p><p>Keep off</p>',
        ),
        ("> [!DANGER]", '<div class="callout bad"><p class="callout-title">DANGER</p></div>'),
        ("> [!infobox|right]\n> # Reeve", '<div class="callout"><p class="callout-title">Infobox</p><h2>'),
        ("> [!faq]- Why?\n> Tides", '<details class="callout warn"><summary class="callout-title">Why?'),
        ("> [!faq]+ Why?\n> Tides", 'open=""'),
        ("> [!note]\n> > [!tip] In\n> > deep", "<p>deep</p></div></div>"),
        ("See https://example.org/a_b_c.", '<a href="https://example.org/a_b_c" rel="noopener noreferrer">'),
        ("See www.example.org", 'href="http://www.example.org"'),
        ("| a | b |\n|:-:|-|\n| c | d |", '<td data-align="center">c</td>'),
        ("| a |\n|-|\n| b | c | d |", "<td>b | c | d</td>"),
        ("```dataview\nLIST\n```", '<details class="folded"><summary>dataview</summary><pre><code>LIST'),
        (
            '---\ntags: [npc, "old"]\nsee:\n  - one\n  - two\n---\nText',
            "<dd>npc, old</dd><dt>see</dt><dd>one, two",
        ),
        ("---\nThe next day\n---", "<hr><h2>The next day</h2>"),
        ("2. Rats\n7. Fog", '<ol start="2"><li>Rats</li><li value="7">Fog</li>'),
        ("1. Rats\n1. Fog", "<ol><li>Rats</li><li>Fog</li>"),
        ("- 2 ropes\n- 3 torches", "<ul><li>2 ropes</li><li>3 torches</li></ul>"),
        ("**2d6** and *1d4*", "<strong>2d6</strong> and <em>1d4</em>"),
        ("A bell ^a1b2c3", "<p>A bell</p>"),
    ],
)
def test_obsidians_syntax(text, drawn):
    assert drawn in html(text)


@pytest.mark.parametrize(
    "text",
    [
        "2d6*10 gold, 1d4*5 rats",
        "(1d4+1)*10 gold and (2d6)*5 rats",
        "3*STR or 2*DEX, tier*2 or level*d6",
        "2 * 3 * 4",
        "x==y and y==z, or a == b == c",
        "- 2 Stress",
        "+ 1d6",
        "> 10 succeeds",
        ">= 4",
        "#1 on the list",
        "St.Ives has map.png and old_mill_key",
        "[a] first, [sic], 2^10 and 2 ^3",
        "<b>Keep out</b> <!-- now -->",
    ],
)
def test_dice_talk_and_plain_words_stay_as_typed(text):
    assert unescape(html(text)) == f"<p>{text}</p>"


def test_a_footnote_links_both_ways_and_none_is_dropped():
    drawn = html(
        "Tides[^t] turn.^[Twice]\n\n[^t]: Lunar\n[^t]: Solar\n"
        "[^spare]: Uncited\n[^a]: Outer\n\n    [^b]: Inner"
    )
    for target in re.findall('href="#([^"]+)"', drawn)[:2]:
        assert f'<li id="{target}"' in drawn
    assert [
        word for word in ("Twice", "Lunar", "Solar", "Uncited", "Outer", "Inner") if word not in drawn
    ] == []


def test_a_list_six_deep_keeps_its_last_item_and_the_rest_of_the_page():
    drawn = html("".join("\t" * depth + f"- step{depth}\n" for depth in range(6)) + "\nThe rest")
    assert (drawn.count("<ul>"), "<li>step5</li>" in drawn) == (6, True)
    assert drawn.endswith("<p>The rest</p>")


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("[[Old Mill#Cellar]]", LinkTo("Old Mill#Cellar", "Old Mill > Cellar")),
        ("[[Room #4]]", LinkTo("Room #4", "Room #4")),
        ("[[[NPC] Reeve]]", LinkTo("[NPC] Reeve", "[NPC] Reeve")),
        ("[[Reeve [dead]|him]]", LinkTo("Reeve [dead]", "him")),
        ("| a | b |\n|-|-|\n| [[Mill|the mill]] | c |", LinkTo("Mill", "the mill")),
        ("| a | b |\n|-|-|\n| [[Mill\\|the mill]] | c |", LinkTo("Mill", "the mill")),
        ("[the *mill*](Places/Old%20Mill.md)", LinkTo("Places/Old Mill.md", "the mill")),
        ("![[harbour.png|200]]", PictureOf("harbour.png", "", 200)),
        ("![[maps/harbour.JPG|At dusk|100x145]]", PictureOf("harbour.JPG", "At dusk", 100, 145)),
        ("![Dusk](maps/the%20harbour.png)", PictureOf("the harbour.png", "Dusk")),
        ("![[Mill]]", Embed("Mill", "Mill")),
        ("# ![[Mill]]", LinkTo("Mill", "Mill")),
        ("```pages\ntag: npc\n```", LiveList("tag: npc\n")),
        ("---\nsummary: [[Reeve]]'s cousin\n---", LinkTo("Reeve", "Reeve")),
    ],
)
def test_what_is_left_for_the_reader(text, slot):
    assert slots(text) == [slot]


@pytest.mark.parametrize(
    "text",
    [
        "`[[Mill|a]]`",
        "```\n[[Mill|a]]\n```",
        "\\[[Mill|a]]",
        '<slot name="0"></slot> [[ ]]',
        "[a](https://example.org '<slot name=\"0\"></slot>')",
    ],
)
def test_what_is_no_link(text):
    assert slots(text) == []
    assert "Mill" not in text or "[[Mill|a]]" in html(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("![The coast](https://example.org/a.png)", "The coast"),
        ("![250](https://example.org/old%20map.png)", "old map.png"),
        ("![](//example.org/a.png)", "a.png"),
        ("[![Badge](https://example.org/a.png)](https://example.org/)", "Badge"),
    ],
)
def test_a_remote_picture_is_a_link_with_its_name(text, name):
    assert re.fullmatch(f"<p><a [^>]*>{name}</a></p>", html(text))


MARKS = [
    "\n",
    "\n\n",
    " ",
    "    ",
    "- ",
    "1. ",
    "> ",
    "# ",
    "|",
    "|-|\n",
    "*",
    "**",
    "==",
    "~~",
    "`",
    "```",
    "---\n",
]
MARKS += [
    "[",
    "]",
    "[[",
    "]]",
    "![[",
    "> [!note]",
    "[^a]",
    "[^a]: ",
    "^[",
    "- [ ] ",
    "<br>",
    ": ",
    "%%",
    "\\",
    "@",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(MARKS), max_size=3), max_size=10))
def test_no_word_is_dropped_whatever_marks_stand_around_it(gaps):
    words = [f"word{number}x" for number in range(len(gaps))]
    text = "".join("".join(marks) + f" {word} " for marks, word in zip(gaps, words, strict=True))
    kept = "".join(
        strip_tags(piece) if isinstance(piece, str) else repr(piece) for piece in parse(text).pieces
    )
    assert [word for word in words if word not in kept] == []
    assert [word for word in words if word not in repr(split_secrets(text)) and "[!" not in text] == []


def test_plain_places_get_words():
    text = "# The **Reeve**\n- owes [[Old Mill|the miller]] 2d6*10\n\n![[seal.png|200]]"
    assert plain_words(text) == "The Reeve\nowes the miller 2d6*10\nseal.png"
    assert (
        without_brackets("*At* [[Mill#Cellar]], [[[NPC] Reeve|he]] [waits]")
        == "*At* Mill > Cellar, he [waits]"
    )


@pytest.mark.parametrize(
    ("text", "public", "secrets"),
    [
        ("He is kind %%to cats%% and old.", "He is kind and old.", ["to cats"]),
        ("He is kind %%to cats%%.", "He is kind.", ["to cats"]),
        ("One\n\n%%\nA ghost\n\n- twice\n%%\n\nTwo", "One\n\nTwo", ["A ghost\n\n- twice"]),
        ("One\n%%ghost%%\nTwo", "One\nTwo", ["ghost"]),
        ("One %%never closed\n\nTwo", "One", ["never closed\n\nTwo"]),
        ("One\n\n> [!secret] Debt\n> He owes\nthe ferry\n\nTwo", "One\n\nTwo", ["Debt\nHe owes\nthe ferry"]),
        ("One\r\n> [!GM]-\r\n> A\r\n>\r\n> > B\r\n# Two", "One\n# Two", ["A\n\n> B"]),
        (
            "> [!info]\n> Open\n> > [!secret|left]\n> > Shut\n>\n> Open",
            "> [!info]\n> Open\n>\n> Open",
            ["Shut"],
        ),
        ("- One\n  > [!secret] Shut\n- Two", "- One\n- Two", ["Shut"]),
        ("> Open\n> [!secret] Shut\n> too\n\nTwo", "> Open\n\nTwo", ["Shut\ntoo"]),
        ("| a |\n|-|\n| b %%c%% |", "| a |\n|-|\n| b |", ["c"]),
        ("`%%a%%`\n```\n%%b%%\n> [!secret] c\n```", "`%%a%%`\n```\n%%b%%\n> [!secret] c\n```", []),
        ("> [!secretary] Ann", "> [!secretary] Ann", []),
    ],
)
def test_secret_passages_are_taken_out(text, public, secrets):
    assert split_secrets(text) == (public, secrets)
    assert split_secrets(public) == (public, [])


def test_a_text_too_costly_to_draw_still_gives_up_its_secrets():
    wide = "|" * 3_000
    assert split_secrets(f"{wide}\n\n> [!secret] Debt\n\n%%Ghost%%") == (wide, ["Ghost", "Debt"])
