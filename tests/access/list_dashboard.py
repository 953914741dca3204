from tests.access.cases import ANYONE, GM, MEMBERS, Case
from tests.access.list_scenes import on_circumstance, on_clock
from tests.support.play import Stage
from tests.wiki.pictures import upload


def a_scene(table):
    return Stage(table).id, {}


def a_hero(table):
    return Stage(table).ash, {}


def a_link(table):
    return {"key": table.gm.post(f"{table.path}/display-link/")["url"].split("/")[-2]}, {}


def a_shown_image(table):
    scene = table.gm.api.post(f"/api/v1{Stage(table).path}/image/", {"picture": upload()}).json()
    return a_link(table)[0] | {"picture": scene["image"]}, {}


CASES = [
    *(Case(name, GM) for name in ("dashboard", "start_dialog", "prep", "display_setup")),
    *(Case(f"{verb}_display_link", GM) for verb in ("read", "make", "revoke")),
    Case("casting_dialog", GM, a_scene),
    Case("ending_dialog", GM, a_scene),
    Case("prep_scene", GM, a_scene),
    *(Case(f"dashboard_{piece}", GM) for piece in ("toolbar", "scene", "party", "narrating")),
    *(Case(f"dashboard_{piece}", GM) for piece in ("opposition", "reminders", "waiting")),
    Case("dashboard_condition", GM, a_hero),
    Case("hero_tools", GM, a_hero),
    Case("preview_hiding_circumstance", GM, on_circumstance()),
    Case("preview_hiding_clock", GM, on_clock()),
    Case("hide_circumstance_dialog", GM, on_circumstance()),
    Case("hide_clock_dialog", GM, on_clock()),
    Case("display", MEMBERS),
    Case("shared_display", ANYONE, a_link),
    Case("shared_display_live", ANYONE, a_link),
    Case("shared_display_image", ANYONE, a_shown_image),
]
