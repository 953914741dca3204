"""The Drowned Bell: a Gnosis campaign, stopped in the first scene of its second play session."""

from typing import Any

from accounts.models import User
from boonkeeper.demo.evenings import end_the_first_evening
from boonkeeper.demo.maps import map_the_world
from boonkeeper.demo.world import World, write_the_world
from boonkeeper.posts.services import narrate, post_between_scenes
from campaign.models import Campaign, Member
from campaign.services.campaigns import create_campaign
from campaign.services.invites import accept_invite, create_invite
from heroes.models import Boon
from heroes.services.boons import buy_boon
from heroes.services.edges import buy_edge
from heroes.services.heroes import create_hero, ready_hero
from heroes.services.paths import take_path
from heroes.services.props import add_kit, add_prop
from heroes.services.quests import create_quest
from rulebook.blueprints import Blueprint
from rulebook.terms import ATTRIBUTES
from scenes.services.rolls.rolling import make_roll
from scenes.services.rolls.settling import settle_roll
from scenes.services.stage.challenges import set_challenge
from scenes.services.stage.circumstances import place_circumstance
from scenes.services.stage.clocks import create_clock
from scenes.services.stage.preparing import prepare_scene
from scenes.services.stage.running import end_scene
from scenes.services.stage.showing import show_note
from world.services.facts import accept_fact, price_fact, propose_fact


def build_gnosis_demo(gm_account: User, *accounts: User) -> Campaign:
    campaign = create_campaign(gm_account, name="The Drowned Bell")
    gm = Member.objects.get(campaign=campaign)
    invite = create_invite(gm).code
    first, second, third = (
        accept_invite(account, code=invite, name=f"Player {number}")
        for number, account in enumerate(accounts, 1)
    )
    isolde, tam, pim = _isolde(first), _tam(second), _pim(third)
    _propose_facts(gm, first, second)
    world = write_the_world(gm, first)
    map_the_world(gm, world)

    party = [isolde["hero"], tam["hero"], pim["hero"]]
    _play_the_first_scene(gm, first, isolde, party, world)
    _play_the_second_scene(gm, second, third, tam, pim["hero"], party)
    end_the_first_evening(gm, "Half a ship", heroes=party, xp=3, reason="getting a price out of the Warden")
    post_between_scenes(second, hero=tam["hero"], text="I have never seen the bottom of my own harbour.")
    post_between_scenes(gm, note=world.warden, text="One hour, and I shall be counting it from the quay.")
    post_between_scenes(gm, to=[first.id], text="Isolde knows that weathercock. It was on her own ship.")
    stair = prepare_scene(
        gm,
        title="The belfry at low tide",
        place_note=world.marrow,
        cast_notes=[world.warden],
        hidden_notes=[world.warden],
        description="For one hour a year the sea draws back, and [[Old Marrow]] shines like a fish.",
        gm_note="The Warden wants the bell rung. She only needs someone else to be blamed for it.",
        heroes=party,
        start=True,
    ).id
    lantern = place_circumstance(gm, stair, line="Last of the daylight 3 slow burn").id
    door = set_challenge(
        gm,
        stair,
        name="The barnacled door",
        pain=4,
        wedges=4,
        countdown_wedges=6,
        countdown_name="The tide turns",
    ).id
    set_challenge(gm, stair, note=world.warden, name="A figure with a shuttered lamp", hidden=True)
    create_clock(gm, name="The Warden's patience", wedges=8, hidden=True)
    narrate(
        gm,
        stair,
        text="Water ticks from every eave. Above you, [[The Drowned Bell]] is humming.",
    )

    heave = make_roll(
        second,
        stair,
        hero=tam["hero"],
        intent="Put my shoulder to the door",
        challenge=door,
        strategy={"power": {"boon": tam["concept"]}, "precision": {"boon": tam["gear"]}},
        faces={"power": [3, 7], "precision": [4, 2], "possibility": [5], "pain": [9, 6, 2, 5]},
    )
    settle_roll(second, heave.id, narration="The door does not notice. Tam's shoulder does.")
    pick = make_roll(
        third,
        stair,
        hero=pim["hero"],
        intent="Find the hinge pins under the shells",
        challenge=door,
        strategy={"precision": {"circumstance": lantern}, "possibility": {"boon": pim["concept"]}},
        faces={"power": [6], "precision": [3, 9, 8, 1], "possibility": [10, 4], "pain": [7, 3, 8, 6]},
    )
    settle_roll(third, pick.id, narration="One pin slides out as if it had been oiled yesterday.")

    loft = prepare_scene(
        gm,
        title="The bell loft",
        heroes=party,
        gm_note="The clapper is a person.",
        place_note=world.belfry,
        cast_notes=[world.bell],
    ).id
    set_challenge(gm, loft, note=world.ringer, hidden=True)
    return campaign


def _play_the_first_scene(
    gm: Member, player: Member, isolde: dict[str, int], party: list[int], world: World
) -> None:
    scene = prepare_scene(
        gm,
        title="Terms at the Customs House",
        description="[[The Harbour Warden]] has her ledger open at [[Isolde Vane]], and a job to offer.",
        gm_note="She will go as far as half the debt, and pretend that it hurts.",
        place_note=world.customs,
        heroes=party,
        start=True,
    ).id
    haggle = make_roll(
        player,
        scene,
        hero=isolde["hero"],
        intent="Name my price, and let the silence work",
        challenge=set_challenge(gm, scene, note=world.warden, risk="safe", wedges=None).id,
        strategy={"precision": {"boon": isolde["concept"]}},
        faces={"power": [6], "precision": [4, 11], "possibility": [8], "pain": [7, 3, 8, 2, 6]},
    )
    settle_roll(player, haggle.id, narration="She blots the page. Half, then, and the chart is yours.")
    show_note(gm, world.marrow, picture=world.chart)
    end_scene(gm, scene)


def _play_the_second_scene(
    gm: Member, ferryman: Member, choirboy: Member, tam: dict[str, int], pim: int, party: list[int]
) -> None:
    scene = prepare_scene(
        gm,
        title="A ferry after dark",
        place="The harbour mouth",
        description="The chart is no use from the quay, and there is a chain across the harbour.",
        heroes=party,
        start=True,
    ).id
    narrate(ferryman, scene, hero=tam["hero"], text="Sit in the middle, and nobody mention how deep it is.")
    row = make_roll(
        ferryman,
        scene,
        hero=tam["hero"],
        intent="Lift the chain and slide us under",
        challenge=set_challenge(gm, scene, name="The harbour chain", difficulty=18, risk="safe").id,
        strategy={"power": {"boon": tam["concept"]}},
        faces={"power": [11, 4], "precision": [6], "possibility": [5]},
    )
    settle_roll(ferryman, row.id, narration="It drips on all of you, and the watch never looks down.")
    narrate(choirboy, scene, hero=pim, text="Stop rowing. Can none of you hear that?")
    narrate(gm, scene, text="The water is going out, and it does not stop. A weathercock breaks the surface.")
    end_scene(gm, scene)


def _hero(player: Member, name: str, dice: tuple[int, ...], gear: str, **texts: Any) -> dict[str, int]:
    hero = create_hero(player, name=name, dice=dict(zip(map(str, ATTRIBUTES), dice, strict=True)), **texts)
    concept = Boon.objects.get(hero=hero)
    return {
        "hero": hero.id,
        "concept": concept.id,
        "gear": buy_boon(player, hero.id, name=gear, kind="gear", tier=1).id,
    }


def _isolde(player: Member) -> dict[str, int]:
    ids = _hero(
        player,
        "Isolde Vane",
        (8, 12, 10),
        "Brass diving helm",
        high_concept="Salvage diver",
        trouble="Owes the Harbour Warden a ship",
        first_impression="Wet boots, dry humour",
    )
    hero = ids["hero"]
    buy_boon(player, hero, name="Steady hands", kind="talent", tier=1)
    buy_boon(player, hero, name="Mother Gull, a fence", kind="contact")
    buy_edge(player, hero, name="One more breath", blueprint=Blueprint.ALL_LEVELS.value, serves="self")
    take_path(player, hero, name="Leave nobody below")
    create_quest(player, hero, name="Clear my debt", goal="Bring the Warden something worth a ship")
    add_kit(player, hero, name="Chalk and twine")
    ready_hero(player, hero)
    add_prop(player, hero, name="Borrowed crowbar", tier=2)
    return ids


def _tam(player: Member) -> dict[str, int]:
    ids = _hero(player, "Tam Orrery", (12, 10, 8), "Boathook", high_concept="Ferryman", trouble="Cannot swim")
    buy_boon(player, ids["hero"], name="Built like a bollard", kind="talent", tier=1)
    tough: dict[str, Any] = {"blueprint": Blueprint.LESS_HARM.value, "boon": ids["concept"], "serves": "self"}
    buy_edge(player, ids["hero"], name="Had worse", **tough)
    take_path(player, ids["hero"], name="Always take the fare")
    ready_hero(player, ids["hero"])
    return ids


def _pim(player: Member) -> dict[str, int]:
    texts = {"high_concept": "Runaway choirboy", "trouble": "Hears the bell in his sleep"}
    ids = _hero(player, "Pim", (8, 10, 12), "Tuning fork", **texts)
    buy_boon(player, ids["hero"], name="Vesper, a cormorant", kind="companion", tier=1)
    ready_hero(player, ids["hero"])
    add_prop(player, ids["hero"], name="Signal flare", tier=3, modifiers=["one_shot"])
    return ids


def _propose_facts(gm: Member, first: Member, second: Member) -> None:
    fact = propose_fact(first, statement="The drowned keep every promise.").id
    price_fact(gm, fact, price="They expect the same of the living.")
    accept_fact(first, fact)
    propose_fact(second, statement="No ferryman may refuse a passenger after dark.")
