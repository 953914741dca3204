from tests.access.cases import GM, MEMBERS, Case
from tests.frameworks.cast import character
from tests.maps.cast import a_map, pin
from tests.world.cast import hero_of, note


def a_page(table):
    return note(table), {}


def a_pin(**values):
    return lambda table: (pin(table, a_map(table), label="Inn", **values)["id"], {})


def a_relation(table):
    return note(table), {"name": "Serves", "target": note(table, "The Guild")}


OF_A_PAGE = ("note_map", "map_pins", "list_pins", "list_whereabouts", "note_web", "read_note_web")
CASES = [
    *(Case(name, MEMBERS) for name in ("maps", "list_maps")),
    *(Case(name, MEMBERS, a_page) for name in OF_A_PAGE),
    Case("place_pin", GM, lambda table: (a_map(table), {"x": 0.5, "y": 0.5, "label": "Inn"})),
    Case("read_pin", MEMBERS, a_pin()),
    Case("pin_card", GM, a_pin(hidden=True)),
    *(Case(name, GM, a_pin()) for name in ("pin_editor", "edit_pin", "remove_pin", "reveal_pin", "hide_pin")),
    *(Case(name, GM, a_relation) for name in ("add_relation", "relation_dialog")),
    *(
        Case(name, MEMBERS, lambda table: (table.campaign.id, {"tag": "law"}))
        for name in ("tag_web", "read_tag_web")
    ),
    *(
        Case(name, MEMBERS, lambda table: (hero_of(table, table.owner).id, {}))
        for name in ("hero_web", "read_hero_web")
    ),
    *(
        Case(name, MEMBERS, lambda table: (character(table), {}), system="frameworks")
        for name in ("character_web", "read_character_web")
    ),
]
