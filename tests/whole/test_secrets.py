"""One rare word in every kind of secret, and a player who looks everywhere."""

import itertools
import re
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.urls import URLResolver, get_resolver, reverse

from boonkeeper.routes import ROUTES
from tests.frameworks.cast import character, scene
from tests.secrecy import reveals
from tests.secrecy.looking import WORD
from tests.support.heroes import id_of
from tests.support.play import staged
from tests.webhooks.receiver import Receiver, until

QUERY = {"q": WORD[:4], "limit": 200, "difficulty": 20}
# The ids of the campaign's rows, secret ones included, by model.
ROWS = """
from django.apps import apps
result = {
    model.__name__: list(model.objects.filter(campaign=id).values_list("id", flat=True))
    for model in apps.get_models() if hasattr(model, "campaign_id")
} | {"Campaign": [id]}
"""


# As a webhook stands when its receiver has been away since the campaign began.
REWIND_WEBHOOK = """
from boonkeeper.webhooks.models import Webhook
result = Webhook.objects.filter(pk=id).update(sent_seq=0)
"""


def mend_latest(gm, campaign):
    [slip] = gm.get(f"{campaign}/history/", limit=1)["results"]
    gm.post(f"{campaign}/history/{slip['seq']}/mend/")


def plant(stage):
    gm, other, campaign = stage.gm, stage.other, stage.table.path
    gm.patch(f"/heroes/{stage.ash}/", gm_note=WORD, trouble="Debts")
    gm.patch(f"{stage.path}/", gm_note=WORD, place="The gate")
    stage.prop(gm_note=WORD)
    session = f"/sessions/{gm.list(f'{campaign}/sessions/')[0]['id']}/"
    gm.patch(session, gm_note=f"{WORD} [[The inn]]", summary=f"We met at [[The inn]]. %%{WORD}%%")
    gm.post(f"{campaign}/notes/", title=f"{WORD} plots", kind="thread", text="[[Session 1]]", hidden=True)
    # A second play session, whose summary stays a draft.
    gm.post(f"{campaign}/sessions/")
    gm.post(f"{campaign}/notes/", title=WORD, text=f"{WORD} [[The inn]]", hidden=True)
    gm.post(f"{campaign}/notes/", title="The inn", text="Warm.", gm_note=f"[[{WORD}]]")

    later = f"/scenes/{gm.post(f'{campaign}/scenes/', title=WORD, place=WORD, heroes=[stage.ash])['id']}"
    gm.post(f"{later}/circumstances/", name=WORD, tier=1)
    gm.post(f"{later}/challenges/", name=WORD, pain=3, wedges=2)
    gm.post(f"{later}/narration/", text=WORD)
    gm.post(f"{campaign}/clocks/", name=WORD, wedges=4, scene=id_of(later), lasting=True)
    gm.post(f"{later}/copy/")
    gm.post(f"{stage.path}/circumstances/", line=f"hidden {WORD} 2")

    # The GM's words on what a player then converts, loses or removes.
    stage.owner.post(f"/props/{stage.prop(gm_note=WORD)}/convert/", to="kit")
    stage.owner.post(f"/props/{stage.prop(gm_note=WORD)}/drop/")
    gm.patch(f"/boons/{stage.boon()}/", gm_note=WORD)
    mill = f"/notes/{stage.owner.post(f'{campaign}/notes/', title='The mill')['id']}/"
    gm.patch(mill, gm_note=WORD)
    stage.owner.delete(mill)

    # Secrets that public actions then touch.
    trap = stage.circumstance(3, name=WORD, condition=WORD, hidden=True, modifiers=["slow_burn"])
    lock = stage.challenge(
        difficulty=30, wedges=4, countdown_wedges=2, countdown_name=WORD, countdown_hidden=True
    )
    doom = gm.post(f"{campaign}/clocks/", name=WORD, wedges=4, hidden=True)["id"]
    tide = gm.post(f"{campaign}/clocks/", name="Tide", wedges=2, runs_into=doom)["id"]
    gm.post(f"/clocks/{tide}/fill/", amount=3)
    mend_latest(gm, campaign)
    gm.post(f"/clocks/{doom}/fill/")
    mend_latest(gm, campaign)
    # A hidden roll builds on the player's own action, so it is in that action's chain.
    mist = stage.owner.post(f"{stage.path}/circumstances/", name="Mist", hero=stage.ash)["id"]
    for intent, hidden in (("Peer", False), (WORD, True)):
        strategy = {"power": {"circumstance": mist}}
        stage.roll(
            20, hero=stage.bo, intent=intent, hidden=hidden, strategy=strategy, max_favor=1, settle=True
        )
    for _ in range(2):
        stage.roll(
            12, gm, challenge=lock, strategy={"power": {"circumstance": trap}}, max_favor=1, settle=True
        )

    secretly = {"hero": stage.bo, "intent": WORD, "creates": WORD, "hidden": True, "risk": "safe"}
    for kind in ("challenge", "maneuver", "assess", "planning"):
        roll = stage.roll(20, kind=kind, **secretly)
        other.post(f"/rolls/{roll['id']}/settle/", narration=WORD)
        other.post(f"/rolls/{roll['id']}/narration/", text=WORD)
    gm.post(f"{campaign}/history/{roll['entry']}/undo/")
    stage.adjust(stage.bo, wounds=1)
    gm.post(f"/heroes/{stage.bo}/rest/", kind="sleep")
    other.post(f"/heroes/{stage.bo}/recoveries/", harm="wounds", intent=WORD, hidden=True)

    stage.owner.post(f"{stage.path}/offers/", hero=stage.ash, to=stage.bo)
    other.patch(f"/heroes/{stage.bo}/draft/", intent=WORD, hidden=True)
    gm.patch(f"/heroes/{stage.ash}/draft/", intent=WORD, pick={"circumstance": trap})
    whisper(gm, other, campaign, stage.path, hero=stage.bo)
    return trap


def whisper(gm, other, campaign, scene, **speaker):
    """Between the GM and the other player, who speaks as `speaker`. And the GM speaks as secret pages."""
    seats = {each["name"]: each["id"] for each in gm.list(f"{campaign}/members/")}
    page = gm.post(f"{campaign}/notes/", title=f"{WORD} the Grey", hidden=True)["id"]
    for place in (campaign, scene):
        gm.post(f"{place}/narration/", text=f"{WORD} [[The inn]]", to=[seats[other.name]], note=page)
        reply = other.post(f"{place}/narration/", text=WORD, to=[seats[gm.name]], **speaker)
        other.patch(f"/posts/{reply['data']['post']}/", text=f"{WORD}, I mean")
        gm.post(f"{place}/narration/", text="Who goes there?", note=page)
        gm.post(f"{place}/narration/", text="Stand aside.", note=page, mask="A rider")
    undone = other.post(f"{campaign}/narration/", text=WORD, to=[seats[gm.name]])
    other.post(f"{campaign}/history/{undone['seq']}/undo/")


def reveal_and_undo(gm, campaign, path, body):
    gm.post(path, **body)
    [revealed] = gm.get(f"{campaign}/history/", limit=1)["results"]
    gm.post(f"{campaign}/history/{revealed['seq']}/undo/")


def take_back_in_gnosis(server):
    """Gives the GM, a player, the campaign's path, and keyed requests whose replies held the word."""
    stage = staged(server)
    gm, player, campaign = stage.gm, stage.owner, stage.table.path
    for planting in reveals.IN_GNOSIS:
        reveal_and_undo(gm, campaign, *planting(stage))

    doom = gm.post(f"{campaign}/clocks/", name=WORD, wedges=4)["id"]
    tide = gm.post(f"{campaign}/clocks/", name="Tide", wedges=2, runs_into=doom)["id"]
    gm.post(f"/clocks/{tide}/fill/", amount=3)
    mend_latest(gm, campaign)
    placing = player.api.build_request(
        "POST",
        f"{stage.path}/circumstances/",
        json={"name": WORD, "hero": stage.ash},
        headers={"Idempotency-Key": "place"},
    )
    trap = player.api.send(placing).json()["id"]
    gm.post(f"{stage.path}/end/", carry=[trap])
    stage.start("The yard")
    leaving = player.api.build_request(
        "POST", f"{stage.path}/leave/", json={"hero": stage.ash}, headers={"Idempotency-Key": "leave"}
    )
    assert WORD in player.api.send(leaving).text
    player.post(f"{stage.path}/join/", hero=stage.ash)
    player.patch(f"/heroes/{stage.ash}/draft/", pick={"circumstance": trap})
    player.post(f"/heroes/{stage.ash}/strategies/", name="Lunge")
    # A saved summary keeps the draft's line about a secret, which is then taken back.
    inn = gm.post(f"{campaign}/notes/", title="The inn")["id"]
    secret = f"/secrets/{gm.post(f'/notes/{inn}/secrets/', text=WORD)['id']}"
    gm.post(f"{secret}/reveal/")
    session = f"/sessions/{gm.list(f'{campaign}/sessions/')[0]['id']}/"
    assert WORD in player.patch(session, summary=f"{player.get(session)['draft']}\n\nThe end.")["summary"]
    gm.post(f"{secret}/hide/")
    gm.post(f"/circumstances/{trap}/hide/")
    gm.post(f"/clocks/{doom}/hide/")
    return gm, player, campaign, [placing, leaving]


def take_back_in_frameworks(server):
    gm, owner, other = map(server.account, ("Greta", "Olive", "Otto"))
    game = SimpleNamespace(gm=gm, owner=owner)
    game.path = f"/campaigns/{server.campaign(gm, owner, other, system='frameworks')}"
    game.wren, game.scene = character(game, scores={"Fight": 10}), scene(game)
    for planting in reveals.IN_FRAMEWORKS:
        reveal_and_undo(gm, game.path, *planting(game))
    doom = gm.post(f"{game.path}/clocks/", name=WORD, wedges=4)["id"]
    gm.post(f"/clocks/{doom}/hide/")
    whisper(gm, owner, game.path, f"/scenes/{game.scene}", character=game.wren)
    return gm, other, game.path, []


def pages(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern
        elif not pattern.namespace:
            yield from pages(pattern.url_patterns)


def addresses(rows, seqs):
    """Every page and GET route, for every row that it could be about."""
    targets = [(f"api:{route.name}", route.path, route.on) for route in ROUTES if route.method == "GET"]
    for page in pages(get_resolver().url_patterns):
        targets.append((page.name, str(page.pattern), getattr(page.callback, "on", None)))
    for name, path, model in targets:
        options = {"id": rows[model.__name__] if model else [], "seq": seqs}
        parts = re.findall(r"<\w+:(\w+)>", path)
        if not path.endswith(("/events/", "/live/")):
            for values in itertools.product(*(options.get(part, []) for part in parts)):
                yield reverse(name, kwargs=dict(zip(parts, values, strict=True)))


def readable(reply):
    """Of a zip, its comment and each file's name, metadata and content."""
    if reply.headers.get("Content-Type") != "application/zip":
        return reply.text
    archive = ZipFile(BytesIO(reply.content))
    parts = [reply.headers["Content-Disposition"].encode(), archive.comment]
    for entry in archive.infolist():
        parts += [entry.filename.encode(), entry.comment, entry.extra, archive.read(entry)]
    return b"\n".join(parts).decode(errors="replace")


def read_everything(account, urls, **query):
    """Also follows each link and fragment of the campaign that a page names."""
    found, waiting = {}, list(urls)
    while waiting:
        url = waiting.pop()
        if url not in found:
            headers = {"Authorization": f"Bearer {account.key}"}
            replies = [
                account.web.get(url, params=each or None, headers=headers) for each in (query, QUERY | query)
            ]
            assert all(reply.status_code < 500 for reply in replies), url
            found[url] = "".join(map(readable, replies))
            waiting += re.findall(
                r'(?:href|data-dialog|data-live)="(/(?:campaigns|heroes)/[\w/-]+)["?]', found[url]
            )
    return found


def crawl(server, gm, player, campaign, last):
    """All that the player and the table are shown. `last` is the number of the newest entry, a public one."""
    urls = addresses(server.python(ROWS, id=campaign), range(1, last + 1))
    found = read_everything(player, urls)
    with player.events(campaign, after=0) as events:
        found["stream"] = str(events.until(last))
    found["the GM's recap"] = gm.api.get(f"/campaigns/{campaign}/recap/?bookkeeping=true").text
    for_the_table = gm.api.get(f"/campaigns/{campaign}/notes/export/", params={"audience": "table"})
    found["the players' edition"] = readable(for_the_table.raise_for_status())
    found["the GM's story"] = gm.api.get(f"/campaigns/{campaign}/story/").text
    found["the table display"] = gm.web.get(gm.post(f"/campaigns/{campaign}/display-link/")["url"]).text
    return found


def leaks(found):
    return sorted(url for url, text in found.items() if WORD.lower() in text.lower())


@pytest.mark.smoke
def test_a_player_finds_no_secret_anywhere(start_server):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0"})
    stage = staged(server)
    gm, player, campaign = stage.gm, stage.owner, id_of(stage.table.path)
    trap = plant(stage)
    last = gm.post(f"{stage.path}/narration/", text="The end.")["seq"]
    found = crawl(server, gm, player, campaign, last)
    guess = stage.body(strategy={"power": {"circumstance": trap}})
    for path in (f"{stage.path}/rolls/preview/", f"{stage.path}/rolls/"):
        refusal = player.api.post(path, json=guess)
        assert refusal.status_code == 400
        found[path] = refusal.text
    assert len(found) > 200
    assert leaks(found) == []

    # The same search does find them for the GM, but not while the GM views as that player.
    shown = [url for url in found if url.startswith(f"/campaigns/{campaign}/") and url.count("/") == 4]
    assert len(leaks({url: gm.web.get(url).text for url in shown})) >= 4
    seat = next(each["id"] for each in gm.list(f"/campaigns/{campaign}/members/") if each["name"] == "Olive")
    assert leaks({url: gm.web.get(url, params={"as": seat}).text for url in shown}) == []


@pytest.fixture
def receiver():
    receiver = Receiver()
    yield receiver
    receiver.close()


@pytest.mark.parametrize("take_back", [take_back_in_gnosis, take_back_in_frameworks])
def test_nor_one_that_was_shown_and_taken_back(start_server, receiver, take_back):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "0", "BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE": "1"})
    gm, player, path, requests = take_back(server)
    webhook = gm.post(f"{path}/webhooks/", url=receiver.url)["id"]
    server.python(REWIND_WEBHOOK, id=webhook)
    running = gm.list(f"{path}/scenes/", status="running")[0]["id"]
    last = gm.post(f"/scenes/{running}/narration/", text="The end.")["seq"]

    found = crawl(server, gm, player, id_of(path), last)
    for request in requests:
        found[f"{request.url} again"] = player.api.send(request).text
    until(lambda: gm.get(f"/webhooks/{webhook}/")["sent_seq"] == last)
    assert len(receiver.texts) == sum(not entry["hidden"] for entry in player.list(f"{path}/history/"))
    found["the webhook"] = str([message.json for message in receiver.received])
    assert leaks(found) == []
    assert WORD in gm.api.get(f"{path}/history/").text
