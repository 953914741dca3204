"""Two small campaigns of our own invention, stopped in mid-scene."""

from typing import Any

from accounts.models import User
from accounts.services import create_account
from campaign.models import Campaign, Member, System
from campaign.recording.transactions import writing
from campaign.services.campaigns import create_campaign
from campaign.services.invites import accept_invite, create_invite
from frameworks.demo import build_frameworks_demo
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
from scenes.services.stage.running import narrate
from wiki.services.notes import write_note
from world.services.facts import accept_fact, price_fact, propose_fact


def create_demo() -> list[tuple[str, User]]:
    """Each link to print, with its account. A demo that is still there is left as it was played."""
    with writing():
        gm, player, second, third = map(_account, ("GM", "player", "player 2", "player 3"))
        systems = set(Member.objects.filter(user=gm, gone=False).values_list("campaign__system", flat=True))
        if System.GNOSIS not in systems:
            build_gnosis_demo(gm, player, second, third)
        if System.FRAMEWORKS not in systems:
            build_frameworks_demo(gm, player)
    return [("Sign in as the demo's GM", gm), ("Sign in as a demo player", player)]


def _account(role: str) -> User:
    # Nobody can choose a username with a space in it, so this is never a real person's account.
    name = f"Demo {role}"
    return User.objects.filter(username=name).first() or create_account(name, username=name)


def build_gnosis_demo(gm_account: User, *accounts: User) -> Campaign:
    campaign = create_campaign(gm_account, name="The Drowned Bell")
    gm = Member.objects.get(campaign=campaign)
    invite = create_invite(gm).code
    first, second, third = (accept_invite(account, code=invite) for account in accounts)
    isolde, tam, pim = _isolde(first), _tam(second), _pim(third)
    _write_the_world(gm, first, second)

    party = [isolde["hero"], tam["hero"], pim["hero"]]
    stair = prepare_scene(
        gm,
        title="The belfry at low tide",
        place="Old Marrow, under the harbour",
        description="For one hour a year the sea draws back, and the streets of Old Marrow shine like fish.",
        gm_note="The Warden wants the bell rung. She only needs someone else to be blamed for it.",
        heroes=party,
        start=True,
    ).id
    place_circumstance(gm, stair, line="Weed-slick stairs 1")
    lantern = place_circumstance(gm, stair, line="Last of the daylight 3 slow burn").id
    place_circumstance(gm, stair, line="A second way out 2 hidden")
    door = set_challenge(
        gm,
        stair,
        name="The barnacled door",
        pain=4,
        wedges=4,
        countdown_wedges=6,
        countdown_name="The tide turns",
    ).id
    create_clock(gm, name="The Warden's patience", wedges=8, hidden=True)
    narrate(gm, stair, text="Water ticks from every eave. Somewhere above you, the bell is humming.")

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

    loft = prepare_scene(gm, title="The bell loft", heroes=party, gm_note="The clapper is a person.").id
    place_circumstance(gm, loft, line="Rotten beams 2 one shot")
    set_challenge(gm, loft, name="The drowned ringer", pain=6, risk="bloody", scale="punching_up", wedges=6)
    return campaign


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


def _write_the_world(gm: Member, first: Member, second: Member) -> None:
    fact = propose_fact(first, statement="The drowned keep every promise.").id
    price_fact(gm, fact, price="They expect the same of the living.")
    accept_fact(first, fact)
    propose_fact(second, statement="No ferryman may refuse a passenger after dark.")
    write_note(
        gm,
        title="Old Marrow",
        kind="place",
        text="The town under the harbour. [[The Harbour Warden]] forbids anyone to go down.",
        gm_note="It was sunk on purpose.",
    )
    write_note(gm, title="The Harbour Warden", kind="person", text="She holds every debt in port.")
