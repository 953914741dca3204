"""Two short games, played through the API, that between them leave every kind of row.

`gm`, `owner` and `other` sit at the campaign: each is a `Person`, or an `Account` on a real server.
"""

from io import BytesIO

import httpx
from PIL import Image

DICE = {"power": 12, "precision": 10, "possibility": 8}
BEST = {"power": [12], "precision": [10], "possibility": [8]}
SECRET = "wolfsbane"


def png(colour):
    picture = BytesIO()
    Image.new("RGB", (24, 16), colour).save(picture, "PNG")
    return picture.getvalue()


def put_picture(person, path, colour):
    picture = BytesIO(png(colour))
    picture.name = "picture.png"
    if isinstance(person.api, httpx.Client):
        response = person.api.post(path, files={"picture": picture})
    else:
        response = person.api.post(f"/api/v1{path}", {"picture": picture})
    assert response.status_code == 200, response.content


def undo_latest(gm, path):
    return gm.post(f"{path}/history/{gm.list(f'{path}/history/')[0]['seq']}/undo/")


def make_ash(path, gm, owner):
    ash = owner.post(f"{path}/heroes/", name="Åsa 灰 Ash", dice=DICE, high_concept="Salt-road courier")["id"]
    sheet = f"/heroes/{ash}"
    gm.post(f"{sheet}/adjust/", reason="Earlier travels", xp=200)
    gm.patch(f"{sheet}/", gm_note=f"Carries {SECRET}.")
    put_picture(owner, f"{sheet}/portrait/", "teal")
    owner.post(f"{sheet}/ready/")
    inn = gm.post(f"{sheet}/boons/", name="The Last Inn", kind="location", tier=1, gift=True)["id"]
    gm.post(f"{sheet}/boons/", name="Its cellar", kind="location", tier=2, parent=inn, gift=True)
    boon = gm.post(f"{sheet}/boons/", name="Light step", kind="talent", tier=1)["id"]
    edge = owner.post(f"{sheet}/edges/", name="Never trips", blueprint=6, boon=boon)["id"]
    gm.post(f"{sheet}/edges/", name="Born lucky", blueprint=5, lift_limit=True)
    prop = gm.post(f"{sheet}/props/", name="Lantern", tier=1, modifiers=["session"], gm_note=SECRET)["id"]
    gm.post(f"{sheet}/reserves/", amount=3, reason="Practice", boon=boon)
    owner.post(f"{sheet}/kit/", name="Rope")
    walked = owner.post(f"{sheet}/paths/", name="Keep the schedule")["id"]
    gm.post(f"{sheet}/quests/", name="The lost parcel", goal="Deliver it", age=2)
    return {"ash": ash, "boon": boon, "edge": edge, "prop": prop, "path": walked}


def play_between_games(path, gm, owner, **sheet):
    page = gm.post(f"{path}/notes/", title="The ferryman")["id"]
    gm.post(f"{path}/narration/", text="A coin each.", note=page, mask="A hooded figure")
    gms = [each["id"] for each in gm.list(f"{path}/members/") if each["role"] == "gm"]
    whisper = owner.post(f"{path}/narration/", text="I palm it.", to=gms, **sheet)
    owner.patch(f"/posts/{whisper['data']['post']}/", text="I palm them both.")
    gm.post(f"{path}/calls/", prompt="Well?", **sheet)
    date = gm.post(f"{path}/dates/", starts_at="2127-03-28T19:00:00+01:00", place="The inn")["id"]
    owner.post(f"/dates/{date}/answer/", answer="maybe")
    gm.post(f"/dates/{date}/confirm/")


def play_gnosis(path, gm, owner, other):
    """It ends in a running scene, with Ash's roll open: a failure, 24 against 25."""
    gm.patch(f"{path}/", tone="Dusty", house_rules={"favor_cap": 5})
    other.post(f"{path}/boundaries/", kind="veil", text="Drowning")
    ids = make_ash(path, gm, owner)
    ash, boon, prop = ids["ash"], ids["boon"], ids["prop"]
    bryn = other.post(f"{path}/heroes/", name="Bryn", dice=DICE)["id"]
    other.post(f"/heroes/{bryn}/ready/")
    mistake = gm.post(f"{path}/scenes/", title="A false start", heroes=[ash])["id"]
    gm.post(f"/scenes/{mistake}/circumstances/", name="Drizzle", tier=1)
    for entry in gm.list(f"{path}/history/", scene=mistake):
        gm.post(f"{path}/history/{entry['seq']}/undo/")

    ford = gm.post(f"{path}/scenes/", title="The ford", heroes=[ash, bryn], start=True)["id"]
    owner.post(f"/paths/{ids['path']}/walk/")
    other.post(f"/scenes/{ford}/rolls/", hero=bryn, kind="planning", difficulty=16, faces=BEST, settle=True)
    gm.post(f"/heroes/{bryn}/harm/", kind="blood", amount=4)
    gm.post(f"/scenes/{ford}/end/")
    other.post(
        f"/heroes/{bryn}/recoveries/", harm="wounds", faces=BEST | {"possibility": [8, 8]}, settle=True
    )

    fact = owner.post(f"{path}/facts/", statement="Salt keeps ghosts away.")["id"]
    gm.post(f"/facts/{fact}/price/", price="It keeps luck away too.")
    owner.post(f"/facts/{fact}/accept/")
    note = gm.post(f"{path}/notes/", title="The toll keeper", text="Owes [[Ash]].", gm_note=SECRET)["id"]
    put_picture(gm, f"/notes/{note}/image/", "gold")
    gm.post(f"/notes/{note}/pins/", x=1 / 3, y=1, label="Toll bar", note=note)
    gm.post(f"/notes/{note}/pins/", x=0, y=0.5, label=f"A {SECRET} patch", hidden=True)
    gm.post(f"{path}/scenes/", title=f"The {SECRET} garden")

    gate = gm.post(f"{path}/scenes/", title="The gate", heroes=[ash, bryn], start=True)["id"]
    scene = f"/scenes/{gate}"
    alarm = gm.post(f"{path}/clocks/", name="Alarm", wedges=4, scene=gate)["id"]
    siege = gm.post(f"{path}/clocks/", name="Siege", wedges=8)["id"]
    gm.patch(f"/clocks/{alarm}/", runs_into=siege)
    fog = gm.post(f"{scene}/circumstances/", name="Fog", tier=1, modifiers=["slow_burn"])["id"]
    gm.post(f"{scene}/circumstances/", name=f"A {SECRET} snare", tier=2, hidden=True)
    guards = gm.post(f"{scene}/challenges/", name="Guards", pain=5, wedges=4, countdown_wedges=4)["id"]
    maneuver = {"kind": "maneuver", "creates": "A loose bar", "risk": "safe", "faces": BEST, "settle": True}
    other.post(f"{scene}/rolls/", hero=bryn, intent=f"Hide the {SECRET}", hidden=True, **maneuver)
    gm.post(f"/heroes/{bryn}/disadvantages/", name="Soaked")
    gm.post(f"{scene}/narration/", text='=Bells ring;\n"the gate" shuts. 🐉')
    owner.post(f"/heroes/{ash}/strategies/", name="Sneak", strategy={"precision": {"boon": boon}})
    other.post(f"{scene}/offers/", hero=bryn, to=ash)
    play_between_games(path, gm, owner, hero=ash)
    roll = owner.post(
        f"{scene}/rolls/",
        hero=ash,
        intent="Slip past the gate",
        challenge=guards,
        strategy={"power": {"prop": prop}, "precision": {"boon": boon}, "possibility": {"circumstance": fog}},
        faces={"power": [8, 4], "precision": [2, 9], "possibility": [3, 7], "pain": [4, 10, 8, 7, 2]},
    )
    owner.post(f"/rolls/{roll['id']}/pledge/", prop=prop)
    return ids | {"bryn": bryn, "scene": gate, "roll": roll["id"]}


def play_frameworks(path, gm, owner, other):
    vex = owner.post(f"{path}/characters/", name="Vex", scores={"Fight": 9, "check": 4})["id"]
    put_picture(owner, f"/characters/{vex}/portrait/", "red")
    other.post(f"{path}/characters/", name="Wren", markers={"trouble": 2})
    play_between_games(path, gm, owner, character=vex)
    scene = f"/scenes/{gm.post(f'{path}/scenes/', title='The dock', start=True)['id']}"
    gm.post(f"{scene}/modifiers/", name="Smoke", kind="penalty")
    gm.post(f"{scene}/modifiers/", modifier="cover", character=vex, hidden=True)
    check = {"character": vex, "score": "Fight", "faces": [1, 2, 3]}
    owner.post(f"{scene}/checks/", **check, range={"keyword": "close", "areas": 5}, modifiers=["style"])
    undo_latest(gm, path)
    owner.post(
        f"{scene}/checks/", **check, modifiers=["style"], privileges=["burst"], parts=[{"score": "Fight"}]
    )
    return {"vex": vex}
