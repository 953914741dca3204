from tests.access.cases import ACCOUNTS, GM, MEMBERS, OWNER, Case
from tests.support.play import Stage
from tests.wiki.pictures import upload


def staged(build):
    return lambda table: build(Stage(table))


def on_scene(**body):
    return staged(lambda stage: (stage.id, body))


def for_ash(**body):
    return staged(lambda stage: (stage.id, {"hero": stage.ash, **body}))


def on_ash(**body):
    return staged(lambda stage: (stage.ash, body))


def prepared(**body):
    return lambda table: (table.gm.post(f"{table.path}/scenes/", title="Later")["id"], body)


def in_campaign(**body):
    return lambda table: (table.campaign.id, body)


def on_circumstance(hidden=False, **body):
    return staged(lambda stage: (stage.circumstance(hidden=hidden), body))


def on_challenge(**body):
    return staged(lambda stage: (stage.challenge(pain=5), body))


def on_clock(hidden=False, **body):
    def build(table):
        return table.gm.post(f"{table.path}/clocks/", name="Tide", wedges=4, hidden=hidden)["id"], body

    return build


def on_roll(hidden=False, **body):
    return staged(lambda stage: (stage.roll(12, hidden=hidden)["id"], body))


def on_draft(**body):
    def build(stage):
        return stage.owner.patch(f"/heroes/{stage.ash}/draft/", pick={"boon": stage.boon()})["id"], body

    return staged(build)


@staged
def on_strategy(stage):
    strategy = {"power": {"boon": stage.boon()}}
    return stage.owner.post(f"/heroes/{stage.ash}/strategies/", name="Lunge", strategy=strategy)["id"], {}


def offer(stage, hero, to):
    return stage.gm.post(f"{stage.path}/offers/", hero=hero, to=to)["id"]


on_offer = staged(lambda stage: (offer(stage, stage.ash, stage.bo), {}))


@staged
def outside(stage):
    stage.owner.post(f"{stage.path}/leave/", hero=stage.ash)
    return stage.id, {"hero": stage.ash}


@staged
def noted(stage):
    stage.gm.patch(f"{stage.path}/", gm_note="The guard is bribed")
    return stage.id, {}


@staged
def pictured(stage):
    stage.gm.api.post(f"/api/v1{stage.path}/image/", {"picture": upload()})
    return stage.id, {}


@staged
def found(stage):
    return stage.roll(20, kind="assess", creates="A crack", settle=True)["created"]["id"], {}


@staged
def carried(stage):
    return stage.circumstance(), {"scene": prepared()(stage.table)[0]}


@staged
def rested(stage):
    stage.adjust(wounds=1)
    stage.gm.post(f"/heroes/{stage.ash}/rest/", kind="sleep")
    return stage.ash, {"harm": "wounds"}


@staged
def with_spare_levels(stage):
    stage.owner.post(f"/edges/{stage.edge(11)}/use/")
    return stage.roll(12)["id"], {"levels": {"power": 1}}


@staged
def planned(stage):
    stage.roll(20, kind="planning", settle=True)
    return stage.table.campaign.id, {}


CASES = [
    Case("list_scenes", MEMBERS),
    Case("prepare_scene", GM, in_campaign(title="Later")),
    Case("read_scene", GM, prepared()),
    Case("edit_scene", GM, on_scene(title="The postern")),
    Case("discard_scene", GM, prepared()),
    Case("set_scene_image", GM, staged(lambda stage: (stage.id, {"picture": upload()})), multipart=True),
    Case("remove_scene_image", GM, pictured),
    Case("read_scene_image", MEMBERS, pictured),
    Case("reveal_scene_note", GM, noted),
    Case("reorder_scene", GM, prepared(place=1)),
    Case("copy_scene", GM, on_scene()),
    Case("start_scene", GM, prepared()),
    Case("preview_ending", GM, on_scene()),
    Case("end_scene", GM, on_scene()),
    Case("join_scene", OWNER, outside),
    Case("move_to_scene", GM, outside),
    Case("leave_scene", OWNER, for_ash()),
    Case("read_turns", MEMBERS, on_scene()),
    Case("narrate", MEMBERS, on_scene(text="Rain falls.")),
    Case("list_scene_offers", MEMBERS, on_scene()),
    Case("offer_help", OWNER, staged(lambda stage: (stage.id, {"hero": stage.ash, "to": stage.bo}))),
    Case("read_offer", MEMBERS, on_offer),
    Case("withdraw_offer", MEMBERS, on_offer),
    Case("call_flashback", OWNER, on_ash(text="I hid a key here.")),
    Case("end_job", GM, planned),
    Case("list_circumstances", MEMBERS, on_scene()),
    Case("place_circumstance", OWNER, for_ash(name="Smoke")),
    Case("read_circumstance", GM, on_circumstance(hidden=True)),
    Case("edit_circumstance", GM, on_circumstance(tier=2)),
    Case("preview_circumstance", GM, on_scene(line="Fog 2")),
    Case("line_reading", GM, on_scene(line="Fog 2")),
    Case("hide_circumstance", GM, on_circumstance()),
    Case("hide_clock", GM, on_clock()),
    Case("reveal_circumstance", GM, on_circumstance(hidden=True)),
    Case("remove_circumstance", GM, on_circumstance()),
    Case("share_circumstance", OWNER, found),
    Case("carry_circumstance", GM, carried),
    Case("list_challenges", MEMBERS, on_scene()),
    Case("set_challenge", GM, on_scene(name="The lock", pain=5, wedges=4)),
    Case("read_challenge", MEMBERS, on_challenge()),
    Case("edit_challenge", GM, on_challenge(difficulty=20)),
    Case("remove_challenge", GM, on_challenge()),
    Case("list_clocks", MEMBERS),
    Case("create_clock", GM, in_campaign(name="Tide", wedges=4)),
    Case("read_clock", GM, on_clock(hidden=True)),
    Case("edit_clock", GM, on_clock(wedges=6)),
    Case("fill_clock_by_hand", GM, on_clock()),
    Case("reveal_clock", GM, on_clock(hidden=True)),
    Case("remove_clock", GM, on_clock()),
    Case("preview_roll", OWNER, for_ash(pain=5)),
    Case("list_scene_rolls", MEMBERS, on_scene()),
    Case("make_roll", OWNER, for_ash(pain=5)),
    Case("roll_recovery", OWNER, rested),
    Case("read_roll", OWNER, on_roll(hidden=True)),
    Case("list_choices", MEMBERS, on_roll()),
    Case("reroll", OWNER, on_roll()),
    Case("use_edge_on_roll", OWNER, staged(lambda stage: (stage.roll(12)["id"], {"edge": stage.edge(1)}))),
    Case("spend_spare_levels", OWNER, with_spare_levels),
    Case("pledge_prop", OWNER, staged(lambda stage: (stage.roll(12)["id"], {"prop": stage.prop()}))),
    Case("share_roll", OWNER, staged(lambda s: (s.roll(15)["id"], {"consequences": {str(s.ash): 1}}))),
    Case("settle_roll", OWNER, on_roll()),
    Case("narrate_roll", OWNER, on_roll(text="The gate holds.")),
    Case("reveal_roll", GM, on_roll(hidden=True)),
    Case("use_edge", OWNER, staged(lambda stage: (stage.edge(10), {}))),
    Case("read_draft", OWNER, on_ash()),
    Case("revise_draft", OWNER, on_ash(intent="Climb")),
    Case("roll_draft", OWNER, on_ash(intent="Climb")),
    Case("drafts_in", GM, on_scene()),
    Case("helped_draft", OWNER, on_offer),
    Case("lend_source", OWNER, staged(lambda s: (offer(s, s.ash, s.bo), {"pick": {"boon": s.boon()}}))),
    Case("strike_source", GM, on_draft(attribute="power", reason="Not here")),
    Case("lift_strikes", GM, on_draft()),
    Case("approve_draft", GM, on_draft()),
    Case("list_hero_strategies", MEMBERS, on_ash()),
    Case(
        "save_strategy",
        OWNER,
        staged(lambda s: (s.ash, {"name": "A", "strategy": {"power": {"boon": s.boon()}}})),
    ),
    Case("read_savedstrategy", OWNER, on_strategy),
    Case("forget_strategy", OWNER, on_strategy),
    Case("load_strategy", OWNER, on_strategy),
    Case("work_out_odds", ACCOUNTS, lambda table: (None, {"dice": "12,10,8", "levels": "2,1,1", "pain": 5})),
    Case("party_odds", MEMBERS, in_campaign(difficulty=20)),
]

CASES += [
    Case("play", MEMBERS, staged(lambda stage: (stage.table.campaign.id, {}))),
    Case("roll_panel", OWNER, on_ash(kind="assess"), method="POST"),
    Case("roll_from_panel", OWNER, on_ash(intent="Climb"), method="POST"),
    Case("open_rolls", MEMBERS),
    Case("play_sheet", MEMBERS, staged(lambda stage: (stage.table.campaign.id, {}))),
    Case("play_scene", MEMBERS, staged(lambda stage: (stage.table.campaign.id, {}))),
    Case("play_story", MEMBERS, staged(lambda stage: (stage.table.campaign.id, {}))),
    Case("play_cue", MEMBERS, staged(lambda stage: (stage.table.campaign.id, {}))),
    Case("play_together", MEMBERS, staged(lambda stage: (stage.table.campaign.id, {}))),
    Case("play_panel", MEMBERS, staged(lambda stage: (stage.table.campaign.id, {}))),
    Case("challenge_odds", GM, in_campaign(pain=5)),
    Case("scene_drafts", GM, on_scene()),
    Case("new_challenge", GM, on_scene()),
    Case("new_clock", GM, on_scene()),
    Case("new_lasting_clock", GM),
    Case("challenge_dialog", GM, on_challenge()),
    Case("circumstance_dialog", GM, on_circumstance()),
    Case("clock_dialog", GM, on_clock()),
]
