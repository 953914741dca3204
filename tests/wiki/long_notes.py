"""Notes of the greatest length: some as people write them, and some that cost a parser dearly."""

LONGEST = 100_000


def filled(piece: str, start: str = "", end: str = "") -> str:
    return start + piece * ((LONGEST - len(start) - len(end)) // len(piece)) + end


def numbered(piece: str) -> str:
    return "".join(piece.format(number) for number in range(LONGEST // 2))[:LONGEST]


def ragged_table(columns: int, rows: int) -> str:
    return "|a" * columns + "\n" + "|-" * columns + "\n" + "a\n" * rows + "\n"


ORDINARY = {
    "gazetteer": numbered(
        "## Ward {0}\n\nThe **Reeve** holds court at [[Hall {0}]], and *nobody* asks why. The bell rings "
        "twice: once for the boats, once for the dead.\n\n"
        "- A ferry, 2 coins\n- A [map](https://example.org/)\n\n"
    ),
    "price list": filled(
        "| Lantern oil | 3 silver | Harbour market |\n", "| What | Price | Where |\n|-|-|-|\n"
    ),
    "index of links": numbered("- [[The harbour page {0}]]\n"),
    "outline": filled("- The harbour ward\n  - The old customs house\n    - A ledger, *damp*\n"),
    "transcript": filled("**Ash:** We go in by the roof, don't we?\n"),
    "Japanese prose": filled("港の鐘が二度鳴る。一度は船のため、一度は溺れた者のため。\n\n"),
}

COSTLY = {
    "65 ragged tables": ragged_table(250, 260) * 65,
    "one ragged table": ragged_table(2_000, 45_000),
    "one wide table": ragged_table(24_000, 100),
    "widest table that is tried": ragged_table(1_999, 100),
    "full table": filled("|a" * 50 + "\n", "|a" * 50 + "\n" + "|-" * 50 + "\n"),
    "tiny tables": filled("|a\n|-\n\n"),
    "table heads": filled("|a|a\n|-\n"),
    "nested quotes": filled(">", end="a"),
    "nested lists": filled("- ", end="a"),
    "stairs of lists": "".join("  " * depth + "- a\n" for depth in range(310)),
    "lazy quote": filled("a\n", "> " * 40),
    "quotes and fences": filled("> ```\na\n"),
    "blank lines in a list": filled("\n", "- " * 20 + "a", "a"),
    "tiny items": filled("-\n"),
    "tiny lists": filled("-\n+\n"),
    "tiny lines": filled("a\n"),
    "tiny headings": filled("#\n"),
    "open brackets": filled("["),
    "nested brackets": "[" * 49_999 + "a" + "]" * 49_999,
    "closed brackets": filled("[]"),
    "open pictures": filled("!["),
    "open addresses": filled("[a]("),
    "open angled addresses": filled("[a](<b"),
    "open titles": filled("[a](b ("),
    "one long address": filled("é", "[a](http://", ")"),
    "many long addresses": filled("[a](http://a/" + "港" * 7_900 + ")"),
    "long host name": "[a](http://" + "".join(chr(0x4E00 + n % 20_000) for n in range(99_000)) + ")",
    "encoded host name": filled("a", "<http://xn--", ">"),
    "open autolinks": filled("<", end=">"),
    "autolinks": filled("<ab:c>"),
    "one run of stars": filled("*", "a", "a"),
    "one run of tildes": filled("~", "a", "a"),
    "many runs of stars": filled("*" * 1_999 + "a"),
    "nested emphasis": "*" * 49_999 + "a" + "*" * 49_999,
    "emphasis in emphasis": "*a " * 9_000 + "a* " * 9_000,
    "unmatched emphasis": filled("*a_ "),
    "backticks": "".join("`" * length + "a" for length in range(1, 440)),
    "entities": filled("&amp;"),
    "escapes": filled("\\*"),
    "one reference, often used": filled("[a]", "[a]: /" + "b" * 50_000 + "\n\n"),
    "one wiki link, often used": filled("[[a]]"),
    "different wiki links": numbered("[[{0}]]"),
    "fewer wiki links": numbered("[[Page {0}]]"),
    "open wiki links": filled("[[" + "a" * 199 + "|" + "a" * 199),
    "wiki links that swell": filled("[[" + "\ufdfa" * 200 + "]]"),
    "letters that swell": filled("\ufdfa"),
    "piled accents": "a" + "\u0301" * 49_999 + "\u0316" * 49_999,
    "titles with brackets": filled("[[" + "[a]" * 690),
    "titles that are all bars": filled("[[" + "|" * 690 + "]]\n"),
    "links with every part": numbered("[[a{0}/b{0}.md~1#c]]"),
    "fewer links with every part": numbered("[[a{0}/b{0}.md~1#c]]")[: LONGEST // 2],
    "embeds of a long page": filled("![[gazetteer]]\n\n")[:20_000],
    "embeds of its sections": numbered("![[gazetteer#Ward {0}]]\n\n")[:20_000],
    "embeds of a costly page": filled("![[tiny items]]\n\n")[:20_000],
    "itself": filled("![[itself]]"),
    "pictures": numbered("![[{0}.png]]"),
    "remote pictures": filled("![](http://a/b)"),
    "pictures in pictures": "![" * 300 + "a" + "](b)" * 300,
    "live lists": filled("```pages\nshow: summary, kind, tags\n```\n"),
    "one long live list": filled("tag: a\n", "```pages\n"),
    "footnotes": numbered("[^{0}]: a\n"),
    "one footnote, often cited": filled("[^a]", "[^a]: b\n\n"),
    "open footnotes": filled("[^", "[^a]: b\n\n"),
    "footnotes in footnotes": "^[" * 9_000 + "a" + "]" * 9_000,
    "footnotes under footnotes": filled("[^a]: "),
    "callouts": filled("> [!a]\n\n"),
    "secret callouts": numbered("> [!secret] {0}\n\n"),
    "comments": filled("%%a%% `"),
    "tasks": filled("- [ ] a\n"),
    "highlights": filled("==a "),
    "front matter": filled("a: b\n", "---\n", "---"),
    "different headings": numbered("# {0}\n"),
    "named blocks": numbered("^name{0}\n\n"),
    "bare addresses": filled("www.a.b "),
    "one bare address": filled("a.", "www."),
    "a bare address with brackets": filled(")", "http://a.b/"),
    "at signs": filled("a@"),
    "colons": filled(":"),
    "one letter": filled("w", "."),
    "spaces": filled(" ", "a", "a\na"),
}
