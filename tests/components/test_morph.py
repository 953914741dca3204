import pytest
from playwright.sync_api import expect


def region(contents):
    return f'<div id="board" data-live>{contents}</div>'


def picker(*sources):
    boxes = "".join(f'<label><input type="radio" name="power" value="{s}">{s}</label>' for s in sources)
    options = "".join(f"<option>{source}</option>" for source in sources)
    return region(
        f"""<details><summary>Roll</summary><form method="post" action="/do/rolls/">{boxes}
        <select name="helper" aria-label="Helper">{options}</select>
        <textarea name="intent" aria-label="Intent"></textarea></form></details>"""
    )


@pytest.mark.smoke
def test_an_update_keeps_text_caret_focus_and_picks(trial):
    view = trial(picker("Rope", "Fog"))
    page = view.page
    page.get_by_text("Roll").click()
    page.get_by_role("radio", name="Fog").check()
    page.get_by_label("Helper").select_option("Fog")
    page.get_by_label("Intent").fill("Slip the gate")
    for _ in "the gate":
        page.keyboard.press("ArrowLeft")
    view.update(picker("Smoke", "Rope", "Fog"))
    page.keyboard.type("past ")
    expect(page.get_by_role("radio", name="Smoke")).to_be_visible()
    expect(page.get_by_label("Intent")).to_have_value("Slip past the gate")
    expect(page.get_by_role("radio", name="Fog")).to_be_checked()
    expect(page.get_by_label("Helper")).to_have_value("Fog")


def test_typed_text_stays_with_its_own_form_when_a_list_grows(trial):
    def rolls(*ids):
        form = '<div><form action="/do/rolls/{0}/"><input name="text" aria-label="Roll {0}"></form></div>'
        return region("".join(map(form.format, ids)))

    view = trial(rolls(1))
    view.page.get_by_label("Roll 1").fill("The rope holds")
    view.update(rolls(2, 1))
    expect(view.page.get_by_label("Roll 1")).to_have_value("The rope holds")
    expect(view.page.get_by_label("Roll 1")).to_be_focused()
    expect(view.page.get_by_label("Roll 2")).to_have_value("")
    view.update(rolls(2))
    expect(view.page.locator(".toast")).to_contain_text("The rope holds")


def test_a_changed_form_keeps_its_version_and_an_untouched_one_follows(trial):
    def sheet(name, trouble, version):
        tag = '{{% editable "/do/heroes/1/edit/" "{0}" "{1}" {2} label="{0}" %}}'
        return region(tag.format("name", name, version) + tag.format("trouble", trouble, version))

    view = trial(sheet("Ash", "Debts", 3))
    view.page.get_by_text("Ash").click()
    view.page.get_by_role("textbox").fill("Ember")
    view.update(sheet("Cinder", "Old feud", 9))
    expect(view.page.get_by_text("Old feud")).to_be_visible()
    assert [field.input_value() for field in view.page.locator("[name=version]").all()] == ["3", "9"]
    expect(view.page.get_by_role("textbox")).to_have_value("Ember")


def test_only_what_is_new_is_announced(trial):
    old, new = '<p id="a" data-announce="Ash rolls."></p>', '<p id="b" data-announce="Brin rolls."></p>'
    view = trial(region(old))
    view.update(region(new + old))
    expect(view.page.locator("#announcer")).to_have_text("Brin rolls.")


def test_htmx_can_morph_and_can_let_the_server_win(trial):
    def panel(pick):
        return f"""<form id="panel"><input name="pick" aria-label="Pick" value="{pick}"><p>Server: {pick}</p>
        <button hx-get="/trial/" hx-target="#panel" hx-swap="morph">Keep</button>
        <button hx-get="/trial/" hx-target="#panel" hx-swap="morph:reset">Arrange</button></form>"""

    view = trial(panel("none"))
    view.page.get_by_label("Pick").fill("mine")
    view.body = panel("best")
    view.page.get_by_text("Keep", exact=True).click()
    expect(view.page.get_by_text("Server: best")).to_be_visible()
    expect(view.page.get_by_label("Pick")).to_have_value("mine")
    view.page.get_by_text("Arrange").click()
    expect(view.page.get_by_label("Pick")).to_have_value("best")


def test_a_region_inside_a_form_keeps_what_was_typed_there(trial):
    def form(note):
        field = f'<p>{note}</p><input name="faces" aria-label="Dice">'
        return f'<form id="roll">{region(field)}</form>'

    view = trial(form("Two dice"))
    view.page.get_by_label("Dice").fill("8 4")
    view.page.route("**/trial/", lambda route: route.fulfill(body='<p>Three dice</p><input name="faces">'))
    view.update("")
    expect(view.page.get_by_text("Three dice")).to_be_visible()
    expect(view.page.locator("[name=faces]")).to_have_value("8 4")
