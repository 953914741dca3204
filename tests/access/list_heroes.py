from campaign.models import Campaign
from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.support.heroes import add, draft, id_of, ready
from tests.support.table import DICE
from tests.wiki.pictures import upload

ROWS = {
    "boons": {"kind": "location", "tier": 1},
    "props": {"tier": 1, "gm_note": "Cursed"},
    "kit": {},
    "edges": {"blueprint": 1},
    "paths": {},
    "quests": {},
    "disadvantages": {},
    "reserves": {"amount": 2, "reason": "Training"},
}


def on_hero(make=ready, first=None, **body):
    def prepare(table):
        hero = make(table)
        if first:
            table.gm.post(f"{hero}/{first}/")
        return id_of(hero), body

    return prepare


def hurt(table):
    return ready(table, wounds=1, stress=1)


def noted(table):
    hero = ready(table)
    table.gm.patch(f"{hero}/", gm_note="A changeling")
    return hero


def portrayed(table):
    hero = ready(table)
    table.owner.api.post(f"/api/v1{hero}/portrait/", {"picture": upload()})
    return hero


def on_row(what, make=hurt, made=None, **body):
    return lambda table: (id_of(add(table.gm, make(table), what, **(made or ROWS[what]))), body)


def on_noted_row(what):
    def prepare(table):
        row_id, body = on_row(what)(table)
        table.gm.patch(f"/{what}/{row_id}/", gm_note="Cursed")
        return row_id, body

    return prepare


def giving(table):
    return on_row("props")(table)[0], {"to": id_of(ready(table, table.other))}


def old_quest(table):
    Campaign.objects.update(session=3)
    return on_row("quests", made={"age": 3})(table)


def party_rest(table):
    return table.campaign.id, {"heroes": [id_of(hurt(table))]}


def page_of_hero(**parts):
    return lambda table: ({"id": id_of(draft(table)), **parts}, {})


EDITABLE = ("boons", "props", "kit", "edges", "paths", "quests")
CONTACT = {"kind": "contact"}

CASES = [
    *(Case(name, MEMBERS) for name in ("heroes", "new_hero", "quests")),
    *(Case(name, MEMBERS, on_hero()) for name in ("hero", "hero_ledger", "hero_print", "said_of_hero")),
    # Another player is sent on to the sheet.
    Case("hero_guide", MEMBERS, page_of_hero(step="boons")),
    Case("resume_guide", MEMBERS, page_of_hero()),
    Case("hero_dialog", OWNER, page_of_hero(form="boon")),
    *(Case(f"{what.removesuffix('s')}_dialog", OWNER, on_row(what)) for what in EDITABLE),
    Case("quest_reward", GM, on_row("quests")),
    Case("rest_dialog", GM),
    Case("list_heroes", MEMBERS),
    Case("create_hero", MEMBERS, lambda table: (table.campaign.id, {"name": "Ash", "dice": DICE})),
    Case("read_hero", MEMBERS, on_hero()),
    Case("read_free_picks", MEMBERS, on_hero()),
    *(
        Case(f"list_hero_{what}", MEMBERS, on_hero())
        for what in (*ROWS, "ledger", "favor_ledger", "recoveries")
    ),
    *(Case(f"read_{what.removesuffix('s')}", MEMBERS, on_row(what)) for what in ROWS),
    Case("edit_hero", OWNER, on_hero(name="Ember")),
    Case("ready_hero", OWNER, on_hero(draft)),
    Case("delete_hero", OWNER, on_hero(draft)),
    Case("retire_hero", OWNER, on_hero()),
    Case("restore_hero", OWNER, on_hero(first="retire")),
    Case("hand_over_hero", OWNER, lambda table: (id_of(ready(table)), {"to": table.other.member.id})),
    Case("reveal_hero_note", GM, on_hero(noted)),
    Case("set_hero_portrait", OWNER, lambda table: on_hero(picture=upload())(table), multipart=True),
    Case("remove_hero_portrait", OWNER, on_hero(portrayed)),
    Case("read_hero_portrait", MEMBERS, on_hero(portrayed)),
    Case("adjust_hero", GM, on_hero(reason="A slip", xp=1)),
    Case("harm_hero", GM, on_hero(kind="blood", amount=1)),
    Case("award_favor", GM, on_hero(amount=1)),
    Case("claim_favor", OWNER, on_hero(reason="My Trouble came up")),
    Case("take_out_hero", OWNER, on_hero()),
    Case("bring_back_hero", GM, on_hero(first="take-out")),
    Case("place_disadvantage", GM, on_hero(name="Blinded")),
    Case("lift_disadvantage", GM, on_row("disadvantages")),
    Case("grant_rest", GM, on_hero(hurt)),
    Case("grant_party_rest", GM, party_rest),
    Case("adjust_logos", GM, lambda table: (table.owner.member.id, {"amount": 1, "reason": "A slip"})),
    Case("buy_boon", OWNER, on_hero(name="Sabre", kind="gear", tier=1)),
    Case("raise_boon", OWNER, on_row("boons")),
    Case("step_kith", OWNER, on_row("boons", made=CONTACT, to="ally")),
    Case("set_boon_availability", OWNER, on_row("boons", available=False)),
    Case("allow_contact_roll", GM, on_row("boons", made=CONTACT)),
    Case("reserve_xp", GM, on_hero(name="Sabre", **ROWS["reserves"])),
    Case("release_reserve", GM, on_row("reserves")),
    Case("buy_edge", OWNER, on_hero(name="Surge", blueprint=1)),
    *(Case(f"edit_{what.removesuffix('s')}", OWNER, on_row(what, name="Renamed")) for what in EDITABLE),
    *(
        Case(f"remove_{what.removesuffix('s')}", OWNER, on_row(what, draft))
        for what in ("boons", "kit", "edges", "paths", "quests")
    ),
    Case("add_prop", OWNER, on_hero(name="Lantern", tier=1, modifiers=["one_shot"])),
    Case("sacrifice_prop", OWNER, on_row("props", harm="stress")),
    Case("convert_prop", OWNER, on_row("props", to="kit")),
    Case("give_prop", OWNER, giving),
    Case("drop_prop", OWNER, on_row("props")),
    Case("take_prop", GM, on_row("props")),
    Case("destroy_prop", GM, on_row("props")),
    Case("reveal_prop_note", GM, on_row("props")),
    Case("reveal_kit_note", GM, on_noted_row("kit")),
    Case("reveal_boon_note", GM, on_noted_row("boons")),
    Case("list_left_notes", GM),
    Case("add_kit", OWNER, on_hero(name="Rope")),
    Case("convert_kit", OWNER, on_row("kit", to="gear")),
    Case("take_path", OWNER, on_hero(name="Mercy")),
    Case("walk_path", OWNER, on_row("paths")),
    Case("step_off_path", OWNER, on_row("paths")),
    Case("complete_path", OWNER, on_row("paths")),
    Case("list_quests", MEMBERS),
    Case("create_quest", OWNER, on_hero(name="The well", goal="Find it")),
    Case("pursue_quest", OWNER, on_row("quests")),
    Case("mark_quest_done", OWNER, on_row("quests")),
    Case("complete_quest", GM, on_row("quests", xp=3)),
    Case("abandon_quest", OWNER, old_quest),
]
