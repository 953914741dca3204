from tests.access.cases import GM, MEMBERS, Case
from tests.support.play import Stage


def a_challenge(**fields):
    return lambda table: (Stage(table).challenge(pain=5, **fields), {})


def a_page(table):
    return table.gm.post(f"{table.path}/notes/", title="The Reeve")["id"], {}


def a_scene_and_its_page(table):
    stage, (page, _) = Stage(table), a_page(table)
    table.gm.patch(f"{stage.path}/", cast_notes=[page])
    return stage.id, {"note": page}


def a_showing(table):
    return table.gm.post(f"/notes/{a_page(table)[0]}/show/")["id"], {}


CASES = [
    Case("scene", MEMBERS, a_scene_and_its_page),
    Case("scene_pages", GM, a_scene_and_its_page),
    Case("page_picker", GM, a_scene_and_its_page),
    Case("show_dialog", GM, a_page),
    Case("on_display", GM),
    Case("just_shown", MEMBERS),
    Case("show_note", GM, a_page),
    Case("read_showing", MEMBERS, a_showing),
    Case("put_away", GM, a_showing),
    Case("reveal_challenge", GM, a_challenge(hidden=True)),
    Case("hide_challenge", GM, a_challenge()),
    Case("preview_hiding_challenge", GM, a_challenge()),
    Case("hide_challenge_dialog", GM, a_challenge()),
    Case("name_page", GM, a_scene_and_its_page),
    Case("unname_page", GM, a_scene_and_its_page),
    Case("list_appearances", MEMBERS, a_page),
    Case("list_rolls_against", MEMBERS, a_page),
]
