"""An evening of the size and the muddle of a real one, played through the API."""

from types import SimpleNamespace

from tests.support.audit import unaudited

# Whatever the whole table did not see has this word in it.
UNSEEN = "Zorblat"
TOLD = "The Reeve sold the salt to both armies."


def play_an_evening(stage):
    with unaudited():
        return _play(stage, stage.gm, stage.owner, stage.other, stage.table.path)


def _play(stage, gm, olive, otto, path):
    def write(title, kind, **more):
        return gm.post(f"{path}/notes/", title=title, kind=kind, **more)["id"]

    def say(person, text, **more):
        return person.post(f"{stage.path}/narration/", text=text, **more)["seq"]

    def settle(person, roll, narration=""):
        person.post(f"/rolls/{roll['id']}/settle/", narration=narration)

    reeve = write("The Reeve", "person", summary="Keeps the gate, and a second set of books.")
    town = write("Brinegate", "place")
    mule = write("The white mule", "item", summary="It knows the old road.", hidden=True)
    spy = write(f"{UNSEEN} the spy", "person", hidden=True)
    thread = write("Who burned the salt barn?", "thread", summary="Someone had a key.")
    write("The missing caravan", "thread", summary="Nine carts, last seen at the ford.")
    secret = gm.post(f"/notes/{reeve}/secrets/", text=TOLD)["id"]
    for_olive = gm.post(f"/notes/{reeve}/secrets/", text=f"{UNSEEN} is his brother.")["id"]
    quest = olive.post(f"/heroes/{stage.ash}/quests/", name="Find the ledger", goal="Prove the theft")["id"]
    otto.post(f"/heroes/{stage.bo}/quests/", name="Bring my sister home", goal="She left with the caravan")
    gm.post(f"{path}/clocks/", name="The army arrives", wedges=8)
    gm.post(f"{path}/clocks/", name=f"{UNSEEN} wakes", wedges=4, hidden=True)

    gm.patch(
        f"{stage.path}/",
        description="Dusk, and the last carts are queueing under the walls of [[Brinegate]].",
        place_note=town,
        cast_notes=[reeve, spy],
        gm_note=f"{UNSEEN} watches from the tower.",
    )
    say(gm, "The gate is already half shut. A man with a wet ledger is counting heads.")
    say(gm, "Two more, is it? The toll doubled at noon.", note=reeve)
    say(olive, "Then we arrived at eleven. Check your book.", hero=stage.ash)
    say(gm, f"You know him: he rode with {UNSEEN}.", to=[_seat(olive, path)])
    guards = stage.challenge("The gate guards", difficulty=16)
    settle(
        olive,
        stage.roll(19, intent="Bluff our way through", challenge=guards),
        "He licks his pencil, and waves us on.",
    )
    stage.roll(20, person=gm, hidden=True, intent=f"{UNSEEN} follows them", settle=True)
    gm.post(f"{path}/history/{say(gm, f'{UNSEEN} was a slip of the tongue.')}/undo/")
    gm.post(f"{stage.path}/end/")

    stage.id = gm.post(
        f"{path}/scenes/",
        title="The counting house",
        place="Above the salt market",
        description="One lamp, forty ledgers, and a dog asleep against the strongroom door.",
        heroes=[stage.ash, stage.bo],
        start=True,
    )["id"]
    lock = stage.challenge("The strongroom", difficulty=16, wedges=3)
    stage.challenge(f"{UNSEEN} in the rafters", difficulty=20, hidden=True)
    settle(otto, stage.roll(14, hero=stage.bo, intent="Feel for the pins", challenge=lock))
    again = stage.roll(12, intent="Try the clerk's key", challenge=lock)
    olive.post(f"/rolls/{again['id']}/reroll/", faces={"power": [8], "precision": [6], "possibility": [4]})
    settle(olive, again)
    say(otto, "I think the dog is only pretending.")
    gm.post(f"/heroes/{stage.bo}/harm/", kind="blood", amount=4, reason="the dog")
    last = stage.roll(28, intent="Put a shoulder to it", challenge=lock)
    settle(olive, last, "The frame gives before the lock does.")
    gm.post(f"/secrets/{secret}/reveal/")
    gm.post(f"/secrets/{for_olive}/reveal/", to=[_seat(olive, path)])
    gm.post(f"/notes/{mule}/reveal/")
    olive.post(f"/heroes/{stage.ash}/props/", name="The second ledger", tier=2)
    olive.post(f"/quests/{quest}/done/")
    closing = say(
        gm,
        "Boots on the stair, a great many of them.\n\nThe lamp goes out, and [[The Reeve]] says your names.",
    )
    session = gm.get(f"{path}/sessions/")["results"][0]["id"]
    return SimpleNamespace(
        path=f"/sessions/{session}",
        reeve=reeve,
        mule=mule,
        secret=secret,
        thread=thread,
        quest=quest,
        lock=lock,
        closing=closing,
    )


def _seat(person, path):
    return next(seat["id"] for seat in person.get(f"{path}/members/")["results"] if seat["you"])
