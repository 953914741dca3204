"""Every way to show the table a secret. Each plants the word, and gives the request that reveals it."""

from tests.secrecy.looking import WORD


def _prepared(stage, **fields):
    return stage.gm.post(f"{stage.table.path}/scenes/", **{"title": "Later", **fields})["id"]


def _noted(gm, path):
    gm.patch(f"{path}/", gm_note=WORD)
    return f"{path}/reveal-note/", {}


def circumstance(stage):
    return f"/circumstances/{stage.circumstance(name=WORD, hidden=True)}/reveal/", {}


def find_of_a_hidden_roll(stage):
    roll = stage.roll(20, hero=stage.bo, kind="assess", creates=WORD, hidden=True, settle=True)
    return f"/circumstances/{roll['created']['id']}/share/", {}


def circumstance_from_a_prepared_scene(stage):
    waiting = stage.gm.post(f"/scenes/{_prepared(stage)}/circumstances/", name=WORD, tier=1)
    return f"/circumstances/{waiting['id']}/carry/", {"scene": stage.id}


def clock(stage):
    doom = stage.gm.post(f"{stage.table.path}/clocks/", name=WORD, wedges=4, hidden=True)
    return f"/clocks/{doom['id']}/reveal/", {}


def challenge(stage):
    ambush = stage.challenge(WORD, pain=5, wedges=4, countdown_wedges=4, countdown_name=WORD, hidden=True)
    return f"/challenges/{ambush}/reveal/", {}


def roll(stage):
    hidden = stage.roll(20, hero=stage.bo, intent=WORD, hidden=True, settle=True)
    return f"/rolls/{hidden['id']}/reveal/", {}


def scene(stage):
    later = _prepared(stage, title=WORD)
    stage.gm.post(f"{stage.table.path}/clocks/", name=WORD, wedges=4, scene=later, lasting=True)
    return f"/scenes/{later}/start/", {}


def note_on_a_scene(stage):
    return _noted(stage.gm, stage.path)


def note_on_a_hero(stage):
    return _noted(stage.gm, f"/heroes/{stage.ash}")


def note_on_a_prop(stage):
    return _noted(stage.gm, f"/props/{stage.prop()}")


def note_on_a_boon(stage):
    return _noted(stage.gm, f"/boons/{stage.boon()}")


def note_on_kit_gear(stage):
    kit = stage.gm.post(f"/heroes/{stage.ash}/kit/", name="Lamp")
    return _noted(stage.gm, f"/kit/{kit['id']}")


def page(stage):
    note = stage.gm.post(f"{stage.table.path}/notes/", title=WORD, hidden=True)
    return f"/notes/{note['id']}/reveal/", {}


def many_pages(stage):
    ids = [stage.gm.post(f"{stage.table.path}/notes/", title=WORD, hidden=True)["id"] for _ in range(2)]
    return f"{stage.table.path}/notes/reveal/", {"ids": ids}


def secret_part_of_a_page(stage):
    note = stage.gm.post(f"{stage.table.path}/notes/", title="The mill", gm_note=WORD)
    return f"/notes/{note['id']}/reveal-secret/", {}


def secret_of_a_page(stage):
    note = stage.gm.post(f"{stage.table.path}/notes/", title="The weir")
    secret = stage.gm.post(f"/notes/{note['id']}/secrets/", text=WORD)
    return f"/secrets/{secret['id']}/reveal/", {}


def secret_relation(stage):
    reeve, cult = (
        stage.gm.post(f"{stage.table.path}/notes/", title=each)["id"] for each in ("Reeve", "Cult")
    )
    added = stage.gm.post(f"/notes/{reeve}/relations/", name=WORD, target=cult, secret=True)
    return f"/secrets/{added['secret']}/reveal/", {}


def page_behind_a_mask(stage):
    note = stage.gm.post(f"{stage.table.path}/notes/", title="The Reeve")
    rider = stage.gm.post(f"{stage.path}/narration/", text="Halt.", note=note["id"], mask="A rider")
    return f"/posts/{rider['data']['post']}/unmask/", {}


def page_that_has_spoken(stage):
    note = stage.gm.post(f"{stage.table.path}/notes/", title=WORD, hidden=True)
    stage.gm.post(f"{stage.table.path}/narration/", text="Who goes there?", note=note["id"])
    return f"/notes/{note['id']}/reveal/", {}


def modifier(game):
    placed = game.gm.post(f"/scenes/{game.scene}/modifiers/", name=WORD, hidden=True)
    return f"/modifiers/{placed['id']}/reveal/", {}


def check(game):
    body = {"character": game.wren, "score": "Fight", "intent": WORD, "hidden": True}
    return f"/checks/{game.gm.post(f'/scenes/{game.scene}/checks/', **body)['id']}/reveal/", {}


def note_on_a_character(game):
    return _noted(game.gm, f"/characters/{game.wren}")


IN_GNOSIS = [
    circumstance,
    find_of_a_hidden_roll,
    circumstance_from_a_prepared_scene,
    clock,
    challenge,
    roll,
    scene,
    note_on_a_scene,
    note_on_a_hero,
    note_on_a_prop,
    note_on_a_boon,
    note_on_kit_gear,
    page,
    many_pages,
    secret_part_of_a_page,
    secret_of_a_page,
    secret_relation,
    page_behind_a_mask,
    page_that_has_spoken,
]
IN_FRAMEWORKS = [modifier, check, note_on_a_character]
