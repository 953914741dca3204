"""HTML becomes Markdown that shows the same words."""

import pytest

from wiki.moving.sources.from_html import plain, to_markdown
from wiki.text.parsing import parse
from wiki.text.secrets import split_secrets


class Nowhere:
    def link(self, address, words):
        return None

    def picture(self, address, words, width):
        return None


def converted(html, **options):
    return to_markdown(html, Nowhere(), **options)


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<h2>Tolls</h2><p>One<br>two</p><hr><p>three", "## Tolls\n\nOne\ntwo\n\n---\n\nthree"),
        ("<b>Salt </b><b>tax</b> <i>is</i> <s>gone</s>", "**Salt tax** _is_ ~~gone~~"),
        ("<b>Rank:</b>Mate, <b>(old)</b>er", "**Rank**:Mate, (old)er"),
        ("<b><p>one</p><p>two</p></b>", "**one**\n\n**two**"),
        ('<ol start="3"><li>a<ul><li>b</ul><li>c</ol>', "3. a\n   - b\n4. c"),
        ("<div>●</div><div>a</div><div>●</div><div>b</div>", "- a\n\n- b"),
        ("<blockquote><p>a</p><p>b</p></blockquote>", "> a\n> \n> b"),
        ("<pre>a\n\n  ``` b</pre>", "````\na\n\n  ``` b\n````"),
        ('<pre>see\n<a href="https://a.example">it</a></pre>', "see\n[it](https://a.example)"),
        (
            "<table><tr><th>A<th>B<tr><td>a|b<td>c<br>d</table>",
            "| A | B |\n| --- | --- |\n| a\\|b | c<br>d |",
        ),
        (
            '<table><tr><td rowspan="2">a<td>b<tr><td>c</table>',
            "|  |  |\n| --- | --- |\n| a | b |\n|  | c |",
        ),
        ("<table><tr><td><p>only</p><p>cell</p></table>", "only\n\ncell"),
        ('<img src="https://a.example/b c.png" alt="Gull">', "![Gull](https://a.example/b%20c.png)"),
        ('<iframe src="//a.example/song"></iframe>', "<https://a.example/song>"),
        ('<a href="javascript:go()">Go</a><script>go()</script><style>p{}</style>', "Go"),
    ],
)
def test_html_becomes_markdown(html, markdown):
    assert converted(html) == (markdown, [], "")


@pytest.mark.parametrize(
    "typed",
    [
        "# one",
        "1. one",
        "- one",
        "> [!secret] one",
        "---",
        "```pages",
        "[[Inn]] ![[a.png]] [a](b)",
        "100%% of *it* is _so_ ==bright== ~~now~~ `a` \\ &amp; <br> ^block",
    ],
)
def test_words_that_look_like_markdown_stay_words(typed):
    markdown = plain(typed)
    assert parse(markdown).words == typed
    assert not parse(markdown).links
    assert split_secrets(markdown).secrets == []


def test_comments_and_classes_for_the_gm_are_secrets():
    html = '<!--StartFragment--><p>Kind <span class="big gm-note">and <b>false</b></span><!-- he lies --></p>'
    assert converted(html) == ("Kind", ["and **false**", "he lies"], "")


def test_a_line_has_no_blocks():
    assert converted("<h1>a</h1><ul><li>b<li>c</ul>", line=True).text == "a<br>• b<br>• c"


@pytest.mark.parametrize("opening", ["<div>", "<dd><li>", "<span><div></span>", "<table><tr><td>"])
def test_html_that_is_nested_too_deeply_keeps_its_words_in_a_secret(opening):
    text, secrets, fault = converted(f"first{opening * 20_000}last")
    assert (text, secrets) == ("", ["first last"])
    assert "nested more than 100 deep" in fault


def test_end_tags_that_may_be_left_out_are_no_nesting():
    html = f"{'<p>a' * 200}<ul>{'<li><p>b' * 200}</ul><table>{'<tr><td><p>c<td>d' * 200}</table>"
    assert parse(converted(html).text).words.split() == ["a"] * 200 + ["b"] * 200 + ["c", "d"] * 200
