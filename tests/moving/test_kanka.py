"""What each part of a Kanka export becomes."""

import json
import re
from base64 import b64encode

import pytest

from tests.moving.imports import imported
from tests.moving.other_wikis import (
    KANKA_INFO,
    Read,
    all_shown_to,
    entry,
    kanka,
    png,
    refusal,
    with_json,
)

UUID, OTHER_UUID = (f"9d6a96ba-69c4-4c14-859a-6845db06c26{digit}" for digit in "12")
GALLERY = {
    f"gallery/{UUID}.json": {"id": UUID, "name": "Gull", "ext": "png", "visibility_id": 1},
    f"gallery/{UUID}.png": png(),
}


def post(number, name, html, visibility=1, **more):
    return {
        "id": number,
        "name": name,
        "entry": html,
        "visibility_id": visibility,
        "position": number,
        **more,
    }


MILL = entry(
    2,
    "Old Mill",
    type="Workshop",
    posts=[post(69, "Cellar", "Damp")],
    assets=[{"id": 5, "type_id": 3, "name": "The Wheel", "visibility_id": 1}],
    entityAttributes=[{"id": 8, "name": "Sacks", "value": "40"}],
)


def page(html="", outer=None, **entity):
    return Read(kanka(GALLERY, characters=[entry(1, "Ada", html, outer, **entity)], locations=[MILL]))["Ada"]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p>At <b>[location:2]</b>!</p>", "At **[[Old Mill]]**!"),
        ("[entity:2|the mill]", "[[Old Mill|the mill]]"),
        ("[entity:2|Down|anchor:post-69]", "[[Old Mill#Cellar|Down]]"),
        ("[location:2|alias:5] [location:2|field:type]", "[[Old Mill|The Wheel]] [[Old Mill|Workshop]]"),
        ("[location:2|page:relations]", "[[Old Mill]]"),
        ("[post:69] [post:69|transclude]", "[[Old Mill#Cellar|Cellar]] ![[Old Mill#Cellar]]"),
        ("[location:2|field:entry]", "![[Old Mill]]"),
        ("<pre>Go to\n[location:2]</pre>", "Go to\n[[Old Mill]]"),
        ('<a href="https://app.kanka.io/w/7/entities/2">it</a>', "[[Old Mill|it]]"),
        ('<a href="https://kanka.io/en/campaign/7/locations/102">it</a>', "[[Old Mill|it]]"),
        ("[location:102] [character:9|Bo] [Level:30]", "Unknown Bo \\[Level:30\\]"),
        ("{attribute:8} sacks {table-of-contents}[icon:fa-solid fa-dog]", "40 sacks"),
        (f'<img src="https://a.example/x.png" data-gallery-id="{UUID}" width="200">', "![[Gull.png|200]]"),
        ('<img src="https://a.example/x.png">', "![](https://a.example/x.png)"),
    ],
)
def test_mentions_and_pictures(html, markdown):
    ada = page(html)
    assert (ada.text, ada.secrets) == (markdown, [])


def test_a_pasted_picture_arrives():
    wiki = Read(
        kanka(notes=[entry(1, "Ada", f'<img src="data:image/png;base64,{b64encode(png()).decode()}">')])
    )
    [picture] = wiki.source.pictures
    assert (wiki["Ada"].text, picture.read()) == (f"![[{picture.name}]]", png())


def test_each_tie_follows_its_own_kind_of_id():
    """The Quay's id across modules is the Town's id among locations."""
    ada = entry(
        1,
        "Ada &amp; Bo",
        outer={
            "title": "Miller",
            "is_dead": 1,
            "location_id": 103,
            "organisationMemberships": [{"organisation_id": 104, "role": "Clerk"}],
        },
        type="NPC",
        tooltip="<p>Of [location:3]</p>",
        image_uuid=UUID,
        entityTags=[{"tag_id": 105}],
        relationships=[{"target_id": 103, "relation": "Haunts", "visibility_id": 5}],
        assets=[{"type_id": 3, "name": "Addy", "visibility_id": 1}],
    )
    places = [
        entry(3, "Town"),
        entry(103, "Quay", outer={"location_id": 103}),
        entry(6, "Hut", parent_id=103),
    ]
    modules = {"locations": places, "organisations": [entry(4, "Guild")], "tags": [entry(5, "Folk")]}
    wiki = Read(kanka(GALLERY, characters=[ada], **modules))
    ada = wiki["Ada & Bo"]
    assert (ada.kind, ada.folder, ada.summary) == ("person", "Characters", "Of [[Town]]")
    assert (ada.tags, ada.other_names, ada.main_picture, ada.parent) == (["Folk"], ["Addy"], UUID, None)
    assert ada.properties == [
        ("Type", "NPC"),
        ("Title", "Miller"),
        ("Status", "Dead"),
        ("Location", "[[Town]]"),
        ("Member of", "[[Guild]] (Clerk)"),
        ("Haunts", "[[Quay]]"),
    ]
    assert (wiki["Quay"].parent, wiki["Hut"].parent) == ("Town", "Quay")
    assert (wiki["Town"].kind, wiki["Guild"].kind) == ("place", "faction")
    assert wiki["Folk"].text == "```pages\ntag: Folk\n```"
    assert (wiki.source.name, wiki.source.identity) == ("Saltmarsh", "7")


def test_posts_follow_the_text_in_their_order_or_are_secrets():
    posts = [post(number, f"P{number}", f"<p>w{number}</p>", number) for number in (5, 4, 3, 2, 1)]
    ada = page("Text", posts=[*posts, post(6, "Top", "w6", position=-1), post(7, "Odd", "w7", None)])
    assert ada.text == "## Top\n\nw6\n\nText\n\n## P1\n\nw1\n\n## P5\n\nw5"
    assert ada.secrets == ["## P2\n\nw2", "## P3\n\nw3", "## P4\n\nw4", "## Odd\n\nw7"]


@pytest.mark.parametrize(
    ("mark", "private"), [(0, False), (0.0, False), (False, False), (None, False), (1, True), (True, True)]
)
def test_marks_of_privacy_are_numbers_or_booleans(mark, private):
    assert page(is_private=mark).private is private
    line = ("Toll", "2", True) if private else ("Toll", "2")
    assert page(entityAttributes=[{"name": "Toll", "value": 2, "is_private": mark}]).properties == [line]
    assert page(entityAttributes=[{"name": "Toll", "value": 2}], is_attributes_private=mark).properties == [
        line
    ]


def test_attributes_traits_and_belongings_are_properties():
    traits = [
        {"name": "Hair", "entry": "Grey", "section_id": 1},
        {"name": "Fear", "entry": "Geese", "section_id": 2},
    ]
    ada = page(
        outer={"characterTraits": traits, "is_personality_visible": 0},
        entityAttributes=[
            {"name": "Sworn", "value": "on", "type_id": 3, "default_order": 2},
            {"name": "Home", "value": "[location:2]\nupstairs", "default_order": 1},
        ],
        inventories=[{"name": "Rope", "amount": 2, "visibility_id": 1}],
        assets=[
            {"type_id": 2, "name": "Sheet", "metadata": {"url": "https://a.example/s"}, "visibility_id": 1}
        ],
        reminders=[{"type_id": 2, "year": 300, "month": 2, "day": 9, "visibility_id": 1}],
    )
    assert ada.properties == [
        ("Home", "[[Old Mill]]<br>upstairs"),
        ("Sworn", "Yes"),
        ("Hair", "Grey"),
        ("Fear", "Geese", True),
        ("Inventory", "Rope, × 2"),
        ("Sheet", "<https://a.example/s>"),
        ("Born", "300-2-9"),
    ]


def test_quests_timelines_calendars_maps_and_a_campaigns_own_modules():
    elements = [{"entity_id": 2, "role": "Goal", "entry": "Reach it", "visibility_id": 1}]
    years = {"eras": [{"id": 1, "name": "Dawn"}], "elements": [post(1, "Flood", "Wet", era_id=1, date="12")]}
    markers = [{"name": "X", "latitude": 1, "longitude": 2}, {"entity_id": 2}]
    wiki = Read(
        kanka(
            {"campaign.json": {"name": "Saltmarsh", "entry": "<p>Welcome</p>"}},
            locations=[MILL],
            quests=[entry(3, "Flour", outer={"is_completed": 1, "elements": elements})],
            timelines=[entry(4, "Years", outer=years)],
            calendars=[entry(5, "Tides", outer={"months": json.dumps([{"name": "Ebb", "length": 30}])})],
            maps=[entry(6, "Coast", outer={"markers": markers})],
            deities_31=[{"entity": {"id": 9, "name": "Sun", "entry": "See [deity:9]", "type_id": 31}}],
        )
    )
    flour = wiki["Flour"]
    assert (flour.kind, flour.resolved, flour.text) == ("thread", True, "## [[Old Mill]]\n\nGoal\n\nReach it")
    assert wiki["Years"].text == "## Dawn\n\n### Flood\n\n12\n\nWet"
    assert wiki["Tides"].text == "## Months\n\n- Ebb (30 days)"
    assert [(pin.label, pin.x, pin.y) for pin in wiki["Coast"].pins] == [("X", 0.002, 0.999)]
    assert wiki.skipped == {"Old Mill": "A marker with no position is left out. It is on “Coast”."}
    assert (wiki["Sun"].folder, wiki["Sun"].text) == ("Deities", "See [[Sun]]")
    assert wiki["Saltmarsh"].text == "Welcome"


def test_a_line_that_mentions_a_private_entry_is_veiled_and_kept_whole_in_a_secret():
    html = "<p>Open.</p><p>Serves [character:3|a stranger], or [character:3].</p>"
    wiki = Read(kanka(characters=[entry(1, "Ada", html), entry(3, "The Eel", is_private=1)]))
    assert wiki["Ada"].text == "Open.\n\nServes a stranger, or Unknown."
    assert wiki["Ada"].secrets == ["Serves [[The Eel|a stranger]], or [[The Eel]]."]


def test_a_malformed_entry_is_reported_and_the_rest_arrive():
    odd = entry(3, "Odd", ["a", {"b": "c"}], posts="loose words", entityTags=7, relationships=[None])
    broken = {"notes/cut.json": '{"entity": {"na', "notes/list.json": [1], "notes/deep.json": "[" * 100_000}
    notes = [
        entry(1, "Ada", "[note:9]", image_uuid=UUID),
        entry(1, "Twin"),
        odd,
        entry(4, "Deep", "<b>" * 500 + "x"),
    ]
    content = kanka(broken | {"notes/hurt.json": entry(5, "Bruised"), "w/7/rules.pdf": b"%PDF"}, notes=notes)
    wiki = Read(content.replace(b"Bruised", b"Damaged"))
    assert wiki.titles == ["Ada", "Twin", "Odd", "Deep"]
    assert set(wiki.skipped) == {*broken, "notes/hurt.json", "w/7/rules.pdf"}
    assert "cut short" in wiki.skipped["notes/cut.json"]
    assert (wiki["Odd"].text, wiki["Odd"].secrets, wiki["Deep"].secrets) == ("a c", ["loose words"], ["x"])
    assert [remark.reason for remark in wiki.source.warnings if remark.name == "Ada"] == [
        "Its picture is not in the export.",
        "A mention of an entry that is not in the export becomes plain words. It has 1.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            with_json({"campaign.md": "# S", "index.md": "", "gods_31/sun_1.md": "# Sun"}),
            "Markdown export.*as JSON",
        ),
        (with_json({"campaign.md": "# S", "characters/ada_1.md": "# Ada"}), "Markdown export"),
        (with_json(KANKA_INFO | {"characters/ada.md": "# Ada"}), "Markdown export"),
        (kanka(locations=[MILL])[:-40], "cut short"),
        (kanka(), "no pages"),
        (kanka({"notes/a.json": '{"entity": '}), "notes/a.json.*cut short"),
        (with_json({f"{name}/info.json": KANKA_INFO["info.json"] for name in "ab"}), "one at a time"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_export_that_cannot_be_read_is_refused_with_its_cause(content, cause):
    assert re.search(cause, refusal(content))


def test_a_vault_with_a_page_named_campaign_is_not_taken_for_kankas():
    assert Read(with_json({"campaign.md": "a", "sessions/session_1.md": "b"})).source.format == "markdown"


ADA = entry(
    1,
    "Ada",
    "<p>[location:2|one] [location:6|two]</p><table><tr><td>[character:3]<td>[character:3|alias:7]</table>"
    "<p>[character:3|field:title] [character:3|field:entry] [post:70] [post:71|transclude] {attribute:9}</p>"
    f'<p>[character:1|anchor:post-71] [character:1|alias:8] <img data-gallery-id="{OTHER_UUID}"></p>',
    outer={
        "location_id": 104,
        "characterFamilies": [{"family_id": 110}],
        "character_families": [{"family_id": 110, "is_private": 1}],
        "organisationMemberships": [{"organisation_id": 111, "role": "hush1", "is_private": 1}],
    },
    tooltip="Friend of [character:3]",
    image_uuid=UUID,
    posts=[post(71, "hush2", "hush3", 2)],
    entityAttributes=[{"id": 9, "name": "hush4", "value": "hush5", "is_private": 1}],
    entityTags=[{"tag_id": 105}],
    assets=[{"id": 8, "type_id": 3, "name": "hush6", "visibility_id": 3}],
    relationships=[
        {"target_id": 2, "relation": "hush7", "visibility_id": 4},
        {"target_id": 3, "relation": "hush8", "visibility_id": 1},
    ],
)
EEL = entry(
    3,
    "hush9",
    "hush10",
    outer={"title": "hush11"},
    is_private=True,
    posts=[post(70, "hush12", "hush13")],
    assets=[{"id": 7, "type_id": 3, "name": "hush14", "visibility_id": 1}],
)
CAMPAIGN = kanka(
    GALLERY
    | {
        f"gallery/{OTHER_UUID}.json": {"name": "hush15", "visibility_id": 2},
        f"gallery/{OTHER_UUID}.png": png("red"),
    },
    characters=[ADA, EEL],
    locations=[MILL, entry(4, "hush16", is_private=1), entry(6, "Old Mill", parent_id=4)],
    tags=[entry(5, "hush17", is_private=1)],
    families=[entry(10, "Wrens")],
    organisations=[entry(11, "Guild", outer={"members": [{"character_id": 103, "organisation_id": 111}]})],
)


@pytest.mark.parametrize("hidden", [False, True])
def test_imported_its_links_work_and_the_table_learns_no_secret(table, hidden):
    report = imported(table, CAMPAIGN, f"hidden={hidden}".lower())
    assert (report["format"], report["pages"], report["pictures"]) == ("kanka", 8, 2)
    pages = [page for page in table.gm.list(f"{table.path}/notes/") if not page["title"].startswith("hush")]
    if hidden:
        assert table.owner.list(f"{table.path}/notes/") == []
        for each in pages:
            table.gm.post(f"/notes/{each['id']}/reveal/")
    ada = table.owner.browser.get(
        f"/notes/{next(each['id'] for each in pages if each['title'] == 'Ada')}/"
    ).text
    reached = re.findall(r'data-note="(\d+)">(?:one|two)<', ada)
    assert [table.owner.get(f"/notes/{number}/")["text"] for number in reached] == ["## Cellar\n\nDamp", ""]
    assert "Wrens" not in ada
    assert re.findall(r"hush\d+", all_shown_to(table, table.owner)) == []
    assert set(re.findall(r"hush(\d+)", all_shown_to(table, table.gm))) == set(map(str, range(1, 18)))
