from tests.access.cases import GM, MEMBERS, OWNER, Case
from tests.support.heroes import ready
from tests.support.play import Stage

TALENT = {"kind": "talent", "name": "Sworn in"}


def on_grant(**body):
    return lambda table: (table.gm.post(f"{table.path}/grants/", **TALENT)["id"], body)


def owing(table):
    ready(table)
    on_grant()(table)
    return table.campaign.id, {}


def spent(table):
    stage = Stage(table)
    table.gm.patch(f"{table.path}/", house_rules={"push_for_favor": True})
    stage.adjust(favor=-3)
    return stage.ash, {"harm": "wounds"}


CASES = [
    Case("superhero_dialog", GM),
    Case("use_superhero_rules", GM),
    Case("new_grant_dialog", GM),
    Case("grant_dialog", GM, on_grant()),
    Case("list_campaign_grants", MEMBERS),
    Case("add_grant", GM, lambda table: (table.campaign.id, TALENT)),
    Case("read_grant", MEMBERS, on_grant()),
    Case("edit_grant", GM, on_grant(name="Enlisted")),
    Case("remove_grant", GM, on_grant()),
    Case("give_owed_grants", GM, owing),
    Case("push_hero", OWNER, spent),
]
