from boonkeeper.screens.play.frameworks import PIECES
from campaign.images import clean_image
from frameworks.services.characters import change_character_portrait
from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.frameworks.cast import character, scene
from tests.wiki.pictures import saved, upload


def sheet(**body):
    return lambda table: (character(table), body)


def after(change):
    """A character, once `change(table, id)` has been made."""

    def prepare(table):
        made = character(table)
        change(table, made)
        return made, {}

    return prepare


def in_scene(table):
    return scene(table), {"character": character(table), "score": "Fight"}


def seated(table):
    in_scene(table)
    return table.campaign.id, {}


def hidden_check(table):
    running, body = in_scene(table)
    return table.owner.post(f"/scenes/{running}/checks/", **body, hidden=True)["id"], {}


def hidden_modifier(table):
    return table.gm.post(f"/scenes/{scene(table)}/modifiers/", name="Fog", hidden=True)["id"], {}


pictured = after(lambda table, made: change_character_portrait(table.gm.member, made, clean_image(saved())))
retired = after(lambda table, made: table.gm.post(f"/characters/{made}/retire/"))
noted = after(lambda table, made: table.gm.patch(f"/characters/{made}/", gm_note="A spy"))

CASES = [
    Case(*row, system="frameworks", multipart=row[0] == "set_character_portrait")
    for row in (
        ("list_characters", MEMBERS),
        ("create_character", MEMBERS, lambda table: (table.campaign.id, {"name": "Wren"})),
        ("read_character", MEMBERS, sheet()),
        ("edit_character", OWNER, sheet(scores={"Fight": 9}, markers={"trouble": 1})),
        ("change_score", OWNER, sheet(score="Move", name="Run")),
        ("mark_character", OWNER, sheet(marker="resolve")),
        ("set_guard", OWNER, sheet(guard=False)),
        ("retire_character", OWNER, sheet()),
        ("restore_character", OWNER, retired),
        ("hand_over_character", OWNER, lambda table: (character(table), {"to": table.other.member.id})),
        ("reveal_character_note", GM, noted),
        ("set_character_portrait", OWNER, lambda table: (character(table), {"picture": upload()})),
        ("remove_character_portrait", OWNER, pictured),
        ("read_character_portrait", MEMBERS, pictured),
        ("list_scene_modifiers", GM, lambda table: (scene(table, start=False), {})),
        ("place_modifier", GM, lambda table: (scene(table), {"name": "Fog"})),
        ("read_scenemodifier", GM, hidden_modifier),
        ("reveal_modifier", GM, hidden_modifier),
        ("remove_modifier", GM, hidden_modifier),
        ("list_scene_checks", MEMBERS, lambda table: (scene(table), {})),
        ("make_check", OWNER, in_scene),
        ("preview_check", OWNER, in_scene),
        ("make_check_now", OWNER, lambda table: (table.campaign.id, in_scene(table)[1])),
        ("read_check", OWNER, hidden_check),
        ("reveal_check", GM, hidden_check),
        ("amend_check", GM, lambda table: (hidden_check(table)[0], {"modifiers": ["cover"]})),
        ("amend_dialog", GM, hidden_check),
        ("characters", MEMBERS),
        ("character", MEMBERS, sheet()),
        ("said_of_character", MEMBERS, sheet()),
        ("check_panel", OWNER, lambda table: (table.campaign.id, {"who": character(table)})),
    )
]
CASES += [Case(f"frameworks_{name}", MEMBERS, seated, system="frameworks") for name in PIECES]
CASES.append(
    Case(
        "roll_check",
        OWNER,
        lambda table: (table.campaign.id, {"who": character(table), "score": "Fight"}),
        method="POST",
        system="frameworks",
    )
)
