"""A small Adventure Frameworks campaign of our own invention, stopped in mid-scene."""

from accounts.models import User
from boonkeeper.demo.evenings import end_the_first_evening
from boonkeeper.posts.services import narrate
from campaign.models import Campaign, Member, System
from campaign.services.campaigns import create_campaign
from campaign.services.invites import accept_invite, create_invite
from frameworks.services.characters import create_character, edit_character, mark_character, set_guard
from frameworks.services.checks import make_check
from frameworks.services.modifiers import place_modifier
from scenes.services.stage.preparing import prepare_scene
from scenes.services.stage.running import end_scene
from wiki.services.notes import write_note
from wiki.services.secrets import write_secret


def build_frameworks_demo(referee_account: User, player_account: User) -> Campaign:
    campaign = create_campaign(referee_account, name="The Night Freight", system=System.FRAMEWORKS)
    referee = Member.objects.get(campaign=campaign)
    player = accept_invite(player_account, code=create_invite(referee).code)

    wren = create_character(
        player,
        name="Wren Halloway",
        description="A brakeman's daughter with a signal lamp, a flare pistol and a forged ticket.",
        scores={"Strength": 8, "Acuity": 11, "Fight": 9, "Move": 10, "Sneak": 11, "Operate": 9},
    ).id
    bram = create_character(
        referee,
        name="Bram Oake",
        description="A retired stoker, carrying the strongbox because nobody else can.",
        scores={"Strength": 12, "Fight": 10, "Move": 8, "Command": 9},
        burdened=True,
    ).id
    edit_character(referee, bram, gm_note="He knows what is in the box, and has not said.")

    freight = write_note(
        referee,
        title="The 2:10 freight",
        kind="place",
        summary="Nine wagons, and no stop before the pass.",
        text="It carries coal, the mail and [[The watchman]].",
    ).id
    watchman = write_note(
        referee, title="The watchman", kind="person", parent_id=freight, summary="One lantern, and no sleep."
    ).id
    write_secret(referee, watchman, text="He is not chasing them. He is running from the last wagon.")

    _board_the_train(referee, player, wren)
    end_the_first_evening(referee, "A forged ticket")

    roof = prepare_scene(
        referee,
        title="Over the roofs to the engine",
        place="The 2:10 freight, climbing Tallow Pass",
        description="Six wagons to go. The tunnel is minutes away, and somebody has a lantern behind you.",
        place_note=freight,
        cast_notes=[watchman],
        start=True,
    ).id
    place_modifier(referee, roof, name="Icy roof", kind="penalty")
    place_modifier(referee, roof, name="Tunnel smoke", kind="penalty", hidden=True)
    narrate(referee, roof, text="The hatch bangs open on wind, cinders and a long drop to either side.")
    make_check(
        player,
        roof,
        character=wren,
        score="Sneak",
        intent="Crawl past the watchman's skylight",
        modifiers=["style"],
        faces=[2, 3, 4],
    )
    make_check(
        referee,
        roof,
        character=bram,
        score="Strength",
        intent="Hold the hatch shut",
        faces=[4, 5, 3],
        against={"opponent": "The watchman", "value": 10, "faces": [1, 2, 4]},
    )
    mark_character(referee, bram, marker="destruction", amount=2)
    make_check(
        player,
        roof,
        character=wren,
        score="Move",
        intent="Leap the gap and knock the lantern away",
        modifiers=["style"],
        privileges=["charge"],
        faces=[1, 3, 3],
        parts=[{"score": "Fight", "faces": [6, 2, 1]}],
    )
    mark_character(player, wren, marker="resolve")
    set_guard(player, wren)

    cab = prepare_scene(referee, title="Nobody at the throttle", place="The engine's cab").id
    place_modifier(referee, cab, name="Firelight", kind="bonus")
    return campaign


def _board_the_train(referee: Member, player: Member, wren: int) -> None:
    yard = prepare_scene(
        referee,
        title="Ten past two",
        place="The goods yard",
        description="[[The 2:10 freight]] is taking on water, and the gate clerk has all night.",
        start=True,
    ).id
    narrate(player, yard, character=wren, text="It is a perfectly good ticket. I made it myself.")
    make_check(player, yard, character=wren, score="Acuity", intent="Talk us past the clerk", faces=[2, 3, 5])
    narrate(referee, yard, text="The couplings take up the slack. Somewhere behind you, a lantern is lit.")
    end_scene(referee, yard)
