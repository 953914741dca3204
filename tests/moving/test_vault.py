"""Reading an Obsidian vault."""

import pytest

from tests.moving.vaults import by_key, page_of, pages_of, read_vault

FILES = dict.fromkeys(
    ["Inn.md", "North/Inn.md", "North/Well.md", "North/Deep/Well.md", "South/Well.md", "South/Old Mill.md"],
    "",
) | dict.fromkeys(["South/v1.2.md", "Art/map.png", "North/Café.md", "Room #4.md", "rules.pdf"], "")


@pytest.mark.parametrize(
    ("folder", "typed", "expected"),
    [
        ("", "[[old MILL]]", "[[<South/Old Mill.md>|old MILL]]"),
        ("", "[[Old Mill.md|it]]", "[[<South/Old Mill.md>|it]]"),
        ("", "[[Cafe\u0301|it]]", "[[<North/Café.md>|it]]"),
        ("", "[[v1.2]]", "[[<South/v1.2.md>|v1.2]]"),
        ("", "[[Room #4]]", "[[<Room #4.md>|Room #4]]"),
        # The path from the root comes before the page's own folder.
        ("North/", "[[Inn]]", "[[<Inn.md>|Inn]]"),
        ("North/", "[[./Inn]]", "[[<North/Inn.md>|Inn]]"),
        ("North/Deep/", "[[../Well]]", "[[<North/Well.md>|Well]]"),
        ("North/", "[[Well]]", "[[<North/Well.md>|Well]]"),
        ("South/", "[[Well]]", "[[<South/Well.md>|Well]]"),
        ("North/Deep/", "[[Well]]", "[[<North/Deep/Well.md>|Well]]"),
        ("South/", "[[deep/well]]", "[[<North/Deep/Well.md>|well]]"),
        ("South/", "[[/North/Inn]]", "[[<North/Inn.md>|Inn]]"),
        ("", "[[Inn#Rooms#Attic]]", "[[<Inn.md>#Attic]]"),
        ("", "![[Inn#^vat-1]]", "![[<Inn.md>#^vat-1]]"),
        ("", "| [[Inn\\|it]] |", "| [[<Inn.md>|it]] |"),
        ("", "[the *mill*](South/Old%20Mill.md#The%20Loft)", "[[<South/Old Mill.md>#The Loft|the mill]]"),
        ("", '[it](<Old Mill> "Dusty")', "[[<South/Old Mill.md>|it (Dusty)]]"),
        ("", "[it][1]\n\n[1]: Inn.md", "[[<Inn.md>|it]]"),
        ("", "[Inn]: it is warm\n\n## GM notes\n[inn]: <North/Inn.md>", "[[<North/Inn.md>|Inn]]: it is warm"),
        ("", '[it][far]\n\n[far]: https://example.org "Far"', '[it](https://example.org "Far")'),
        ("", '<a href="South/Old%20Mill.md">it</a>', "[[<South/Old Mill.md>|it]]"),
        ("", "[![](Art/map.png)](Inn.md)", "![[<Art/map.png>]] [[<Inn.md>|Inn.md]]"),
        ("", "> ```ad-note\n> [[Inn]]\n> ```", "> ```ad-note\n> [[Inn]]\n> ```\n> [[<Inn.md>|Inn]]"),
        ("", "![[MAP.png|100x145]]", "![[<Art/map.png>|100x145]]"),
        ("North/", "![A map|200](../Art/map.png)", "![[<Art/map.png>|A map|200]]"),
        ("", '<img src="Art/map.png" width="90px">', "![[<Art/map.png>|90]]"),
        ("", "```pages\nin: [[North/Inn]]\n```", "```pages\nin: [[<North/Inn.md>|Inn]]\n```"),
        (
            "",
            "```leaflet\nimage: [[map.png]]\n```",
            "```leaflet\nimage: [[map.png]]\n```\n![[<Art/map.png>]]",
        ),
        *(
            ("", typed, typed)
            for typed in (
                "[[Nowhere]] [[Mill]] [[th/Inn]] [[#Below]] ![[rules.pdf]]",
                "`[[Inn]]` \\[[Inn]]\n```\n[[Inn]]\n```",
                "[Inn](https://example.org/Inn.md) ![](https://example.org/map.png)",
            )
        ),
    ],
)
def test_a_link_leads_where_it_did(folder, typed, expected):
    assert by_key(pages_of(FILES | {f"{folder}Here.md": typed})[f"{folder}Here.md"].text) == expected


def test_folders_become_parents():
    pages = pages_of(
        dict.fromkeys(["Land/Town/Town.md", "Land/Town/Inn.md", "Gods.md", "Gods/Sun.md"], "")
        | {"Plots/Coup.md": "#secret"}
    )
    assert {key: (page.title, page.parent, page.folder, page.private) for key, page in pages.items()} == {
        "Land/": ("Land", None, "Land", False),
        "Land/Town/Town.md": ("Town", "Land/", "Land/Town", False),
        "Land/Town/Inn.md": ("Inn", "Land/Town/Town.md", "Land/Town", False),
        "Gods.md": ("Gods", None, "Gods", False),
        "Gods/Sun.md": ("Sun", "Gods.md", "Gods", False),
        "Plots/": ("Plots", None, "Plots", True),
        "Plots/Coup.md": ("Coup", "Plots/", "Plots", True),
    }


def test_a_type_tells_the_kind_before_a_tag_and_a_tag_before_a_folder():
    kinds = {
        "People/A.md": ("---\ntype: [Quest]\ntags: item\n---", "thread"),
        "People/B.md": ("#item", "item"),
        "Places/Town/02 - NPCs/Old/C.md": ("", "person"),
        "People/People.md": ("", "other"),
        "D.md": ("", "other"),
    }
    pages = pages_of({path: text for path, (text, _) in kinds.items()})
    assert [pages[path].kind for path in kinds] == [kind for _, kind in kinds.values()]


def with_front(lines, **others):
    return page_of(f"---\n{lines}\n---\nText", **others)


@pytest.mark.parametrize(
    ("lines", "tags"),
    [
        *(
            (lines, ["npc", "old"])
            for lines in (
                "tags: [npc, old]",
                "tags:\n- npc\n- '#old'\n-",
                "Tag: npc, old",
                "tags: #npc #old",
                "tags:\n  - #npc\n  - #old",
                "tags:\n\t- npc\n\t- old",
                "tags: [npc, old",
                "tags: npc\ntags: old",
            )
        ),
        *((lines, []) for lines in ("tags:", "tags: null", "tags: []", "")),
        ("tags: 1984", ["1984"]),
    ],
)
def test_tags_in_every_form(lines, tags):
    page = with_front(lines)
    assert (page.tags, page.properties, page.secrets, page.text) == (tags, [], [], "Text")


def test_front_matter_keeps_each_value_as_it_was_typed():
    page = with_front(
        "alias: Él, The Reeve\ndescription: >\n  Tall\n  🐉 man\ntype: NPC\nimage: ![[face.png]]\n"
        "serves: [[Guild]]\nknows:\n  - [[Guild|them, all]]\n  - '[[Nobody]]'\n"
        "code: 010\nalive: no\nborn: 2023-02-30\nat: Room #4\nstats: &s {hp: 7, ac: [1, 2]}\ntwin: *s\n"
        "run: !!python/object/apply:print [hello]\nside: Crown # really the Cult",
        **{"Guild.md": "", "face.png": ""},
    )
    assert (page.other_names, page.summary) == (["Él", "The Reeve"], "Tall 🐉 man")
    assert (page.kind, page.main_picture) == ("person", "face.png")
    assert {each.name: by_key(each.value) for each in page.properties} == {
        "type": "NPC",
        "serves": "[[<Guild.md>|Guild]]",
        "knows": "[[<Guild.md>|them, all]], [[Nobody]]",
        "code": "010",
        "alive": "no",
        "born": "2023-02-30",
        "at": "Room #4",
        "stats": "hp: 7, ac: 1, 2",
        "twin": "hp: 7, ac: 1, 2",
        "run": "hello",
        "side": "Crown",
    }
    assert [secret.text for secret in page.secrets] == ["really the Cult"]


def test_invalid_yaml_loses_nothing_and_still_hides_the_page():
    lines = "description: [[Reeve]]'s cousin\ntags: [a, b]\nmotto: Now: or never\ndraft: true"
    source = read_vault({"Page.md": f"---\n{lines}\n---\nText", "Reeve.md": ""})
    page = source.pages[0]
    assert (by_key(page.summary), page.tags) == ("[[<Reeve.md>|Reeve]]'s cousin", ["a", "b"])
    assert (page.properties[0].value, page.private, page.text) == ("Now: or never", True, "Text")
    assert [(each.name, "not valid YAML" in each.reason) for each in source.warnings] == [("Page.md", True)]


def test_a_key_that_a_template_left_empty_is_kept_to_be_filled_in():
    page = with_front("status:\nfaction: []\nsummary:\ndescription: Tall\nBeware the dog:")
    assert (page.summary, [each.name for each in page.properties]) == (
        "Tall",
        ["status", "faction", "Beware the dog"],
    )


def test_yaml_that_nests_without_end_is_kept_as_words():
    assert with_front(f"deep: {'{a: ' * 5_000}").properties[0].value.count("a") == 5_000


def test_rules_around_a_paragraph_are_no_front_matter():
    assert page_of("---\nOnce upon a time\n---\nThe end").text == "---\nOnce upon a time\n---\nThe end"


@pytest.mark.parametrize(
    ("text", "private"),
    [
        *(
            (f"---\n{lines}\n---", True)
            for lines in (
                *("draft: true", "Draft: 'True'", "draft:true", "publish: false", "publish: no # yet"),
                *("private: yes", "secret: true", "tags: [Secret]", "tags: #secret", "tags: plot/gm-only"),
                *("publish: true\nprivate: true", "tags: npc secret", "visibility: GM"),
            )
        ),
        ("\n---\ndraft: true\n\nNever closed", True),
        ("Words #secret", True),
        ("Words %% #secret %%", True),
        ("---\ndraft: false\npublish: true\ntags: secretary\n---\n`#secret` [[Page#secret]]", False),
    ],
)
def test_the_marks_of_a_hidden_page(text, private):
    assert page_of(text).private is private


@pytest.mark.parametrize(
    "passage",
    [
        "%%Zyzzyva%%",
        "%%\n# A heading\n\nZyzzyva #Zyzzyva\n%%",
        "<!-- Zyzzyva\n\n```\nZyzzyva\n```\n-->",
        "> [!secret]- Zyzzyva\n> Zyzzyva\nZyzzyva",
        "> [!GM|right]\n> Zyzzyva",
        "> [!dm-notes]\n> Zyzzyva",
        "- item\n  > [!secret] Zyzzyva",
        "## GM notes\nZyzzyva\n### Deeper\nZyzzyva",
        "## 🔒 **DM's Notes:**\nZyzzyva\n```\n# code\n```\nZyzzyva",
        "## GM notes\n%%\n# Not the end\n%%\nZyzzyva\n---\nZyzzyva",
        "GM Notes\n--------\nZyzzyva",
        "**GM notes**\nZyzzyva",
        "DM note: Zyzzyva",
        "## Secrets\nZyzzyva",
        "```ad-secret\nZyzzyva\n```",
        "```ad-note\nSeen %%Zyzzyva%%\n```",
        "## 3. The heist (DM only)\nZyzzyva",
        "[//]: # (Zyzzyva)",
        "> [!note]- GM notes\n> Zyzzyva",
        "> [!info] Seen\n> > [!tip]\n> > > [!dm] Zyzzyva\n> > > Zyzzyva\n>\n> Seen",
        "> [!secret]\n> > [!quote] Zyzzyva\n> > Zyzzyva\n>\n> ```\n> Zyzzyva\n>\n> ```\n> - Zyzzyva",
        "> [!info] Seen\n> ### GM notes\n> Zyzzyva\n>\n> Zyzzyva",
        "> **GM note:** Zyzzyva",
        "1. > [!gm] Zyzzyva\n   > Zyzzyva\n2. Seen",
        "- Seen\n\t- Seen\n\t\t> [!secret]\n\t\t> Zyzzyva",
        "- Seen\n- **GM only:** Zyzzyva\nZyzzyva\n\t- Zyzzyva\n\n  Zyzzyva\n- Seen",
        "| Seen | %%Zyzzyva%% |\n|-|-|",
        "Seen[^a] %%x[^b]%%\n\n[^a]: Seen\n[^b]: Zyzzyva\n\n    Zyzzyva",
        "%%[x][1]%%\n\n[1]: Zyzzyva.md",
        "```ad-note\ntitle: GM notes\nZyzzyva\n```",
        "````ad-note\nSeen\n```ad-gm\nZyzzyva\n```\n> [!secret] Zyzzyva\n````",
        "```\nNever closed\n\n## GM notes\nZyzzyva",
    ],
)
def test_a_secret_passage_is_split_out_whole(passage):
    page = page_of(f"Before\n\n{passage}\n\n## After\nOpen")
    assert "Zyzzyva" not in f"{page.text} {page.tags}"
    assert page.text.count("Seen") == passage.count("Seen")
    assert (page.text[:6], page.text[-13:]) == ("Before", "## After\nOpen")
    assert " ".join(secret.text for secret in page.secrets).count("Zyzzyva") == passage.count("Zyzzyva")


def test_a_secret_from_deep_in_a_list_is_still_a_list():
    page = page_of("- Inn\n\t- Bar\n\t\t- GM note: a trap\n\t\t\t- [[Page]]\n\t\t- Ale")
    assert page.text == "- Inn\n\t- Bar\n\t\t- Ale"
    assert by_key(page.secrets[0].text) == "- GM note: a trap\n\t- [[<Page.md>|Page]]"


def test_what_only_looks_like_a_secret_stays():
    text = (
        "```\n%%a%%\n## GM notes\n<!-- b -->\n```\n`<!-- c -->`\n## Secrets of the deep\nGM notes are good."
    )
    page = page_of(text)
    assert (page.text, page.secrets) == (text, [])


def test_secrets_in_front_matter():
    page = with_front(
        "summary: Tall %%one%%\naliases: ['Bo %%two%%']\nside: Crown %%three%%\n"
        "gm_notes: four\ntrue name: '%%five%%'"
    )
    assert (page.summary, page.other_names) == ("Tall", ["Bo"])
    assert [(each.value, each.private) for each in page.properties] == [("Crown", False), ("four", True)]
    assert {secret.text for secret in page.secrets} == {"one", "two", "three", "true name: five"}


def test_secrets_deep_in_front_matter():
    page = with_front("stats: {hp: 7, secret: one}\nsecret_name: two\ngm:\nbio: |\n  Tall\n  > [!gm] three")
    assert [(each.name, each.value, each.private) for each in page.properties] == [
        ("stats", "hp: 7", False),
        ("secret_name", "two", True),
        ("bio", "Tall", False),
    ]
    assert [secret.text for secret in page.secrets] == ["secret: one", "three"]


def test_a_key_whose_value_is_all_a_comment_is_part_of_the_secret():
    page = with_front("vampire: %%since May%%\nage: 30")
    assert [each.name for each in page.properties] == ["age"]
    assert [secret.text for secret in page.secrets] == ["vampire: since May"]


def test_code_in_a_page_too_long_to_parse_does_not_end_a_secret():
    page = page_of("- Open\n" * 30_000 + "\n# GM notes\n```\n# code\n```\nZyzzyva")
    assert "Zyzzyva" not in page.text
    assert "Zyzzyva" in page.secrets[0].text


def test_a_pasted_picture_arrives():
    source = read_vault({"A.md": "![][image1]\n\n[image1]: <data:image/png;base64,MTIzNDU=>"})
    [picture] = source.pictures
    assert (by_key(source.pages[0].text), picture.read()) == (f"![[<{picture.key}>]]", b"12345")


def test_the_report():
    source = read_vault(
        {
            "A.md": "<u>Hi</u> ![[used.png]] ![[gone.png]]\n```dataview\nLIST\n```\n```dataview\nLIST\n```",
            "Noise.md": bytes(range(256)),
            "used.png": b"12345",
            "spare.png": "",
            "rules.pdf": "",
        }
    )
    assert [(each.name, each.size, each.read()) for each in source.pictures] == [("used.png", 5, b"12345")]
    assert [each.name for each in source.skipped] == ["Noise.md", "rules.pdf", "spare.png"]
    assert [(each.name, each.reason) for each in source.warnings] == [
        ("A.md", "It has HTML, which is shown as it was typed."),
        ("A.md", "It shows a picture that is not among the files. That is “gone.png”."),
        ("dataview", "What a plug-in drew is kept as folded code. There are 2 blocks of dataview."),
    ]


def test_a_file_cannot_write_a_marker():
    assert by_key(page_of("\ufdd0L41xx\ufdd1\x00").text) == "L41xx"


@pytest.mark.parametrize(
    "typed",
    [
        "Tall.\nsecret_identity:: A spy\nOld.",
        "Tall. [secret:: A spy of [[the Duke]]] Old.",
        "Tall.\n\n**Secret:** He is\nA spy\n\nOld.",
        "Tall.\n\n**Secrets:**\n\n- A spy\n\nOld.",
        "Tall.\n- **Secret**: A spy\n\nOld.",
        "Tall.\n### GM Information\nA spy\n\nOld.\n===",
        'Tall. <section id="a" class="big secret"><section>He is</section> A spy</SECTION> Old.',
        'Tall. <span style="display: none">A spy</span> Old.',
        "Tall.\n<details>\n<summary><b>GM notes</b></summary>\n\nA spy\n</details>\nOld.",
        "Tall. Old. <div class=gm>A spy",
    ],
)
def test_other_programs_marks_for_a_secret(typed):
    page = page_of(typed)
    assert page.text.strip("=").split() == ["Tall.", "Old."]
    assert ["A spy" in secret.text for secret in page.secrets] == [True]


def test_what_only_looks_like_such_a_mark_stays():
    typed = 'Secretary:: Ann\nThe secret: none\n<div class="secretary">Ann</div> `<p class="gm">` [age:: 9]'
    assert (page_of(typed).text, page_of(typed).secrets) == (typed, [])


def test_hugos_front_matter():
    page = page_of('+++\ntags = ["npc", "old"]\ndraft = true\nrank = "First: mate"\n+++\nTall.')
    assert (page.private, page.tags, page.text) == (True, ["npc", "old"], "Tall.")
    assert [(each.name, each.value) for each in page.properties] == [("rank", "First: mate")]
