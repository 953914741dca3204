"""Two campaigns in mid-play on the real server, and the ids of all that they hold."""

import io
from collections import defaultdict

from PIL import Image

from tests.support.table import DICE

LOW = {"power": [1], "precision": [1], "possibility": [1]}


def picture():
    saved = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(saved, "PNG")
    return saved.getvalue()


def play_gnosis(gm, player, campaign, webhook_url):
    at = f"/campaigns/{campaign}"
    gm.post(f"{at}/sessions/")
    gm.post(f"{at}/boundaries/", text="No spiders")
    gm.post(f"{at}/webhooks/", url=webhook_url)
    heroes = [player.post(f"{at}/heroes/", name=name, dice=DICE)["id"] for name in ("Ash", "Bryn", "Cass")]
    for hero in heroes:
        player.post(f"/heroes/{hero}/ready/")
    player.post(f"{at}/heroes/", name="A draft", dice=DICE)
    fact = player.post(f"{at}/facts/", statement="The river is alive.")["id"]
    gm.post(f"/facts/{fact}/price/", price="It is hungry.")
    player.post(f"/facts/{fact}/accept/")
    player.post(f"{at}/facts/", statement="Ferrymen never lie.")
    ash = f"/heroes/{heroes[0]}"
    gm.post(f"{ash}/adjust/", reason="A veteran", xp=300)
    boons = [player.post(f"{ash}/boons/", name=kind, kind=kind, tier=1)["id"] for kind in ("gear", "ally")]
    player.post(f"{ash}/boons/", name="A fence", kind="contact")
    gm.post(f"{ash}/props/", name="Rope", tier=2, gm_note="Frayed")
    player.post(f"{ash}/kit/", name="Lantern")
    for blueprint in (14, 10, None):
        player.post(f"{ash}/edges/", name="An edge", blueprint=blueprint)
    player.post(f"{ash}/paths/", name="Mercy")
    player.post(f"{ash}/quests/", name="The mill", goal="Find who burned it.")
    gm.post(f"{ash}/reserves/", name="Sword", amount=5, reason="Lessons")
    gm.post(f"{at}/grants/", kind="edge", name="Full Force", blueprint=4)
    scene = f"/scenes/{gm.post(f'{at}/scenes/', title='The bridge', heroes=heroes[:2])['id']}"
    gm.post(f"{at}/scenes/", title="The far bank")
    gm.post(f"{scene}/start/")
    gm.post(f"{scene}/circumstances/", name="Fog", tier=2, modifiers=["slow_burn"])
    gm.post(f"{scene}/circumstances/", name="Trap", tier=1, hidden=True)
    challenge = gm.post(f"{scene}/challenges/", name="The keeper", pain=5, wedges=4)["id"]
    player.post(f"{scene}/rolls/", hero=heroes[0], intent="Cross", challenge=challenge, faces=LOW)
    player.post(f"{ash}/strategies/", name="The usual", strategy={"power": {"boon": boons[0]}})
    gm.post(f"{at}/clocks/", name="The flood", wedges=6, hidden=True)
    player.post(f"{scene}/offers/", hero=heroes[1], to=heroes[0])
    player.patch(f"{ash}/draft/", intent="Cross again", pick={"boon": boons[0]}, pain=4)
    gm.post(f"{ash}/harm/", kind="stress", amount=1)
    gm.post(f"/heroes/{heroes[1]}/harm/", kind="blood", amount=4)
    gm.post(f"/heroes/{heroes[1]}/disadvantages/", name="Soaked")
    gm.api.post(f"{ash}/portrait/", files={"picture": ("ash.png", picture())}).raise_for_status()


def write_pages(gm, campaign):
    """Gives the ids that no list has."""
    pages = f"/campaigns/{campaign}/notes/"
    mill = f"/notes/{gm.post(pages, title='The mill', kind='place', text='See [[The miller]].')['id']}"
    gm.post(pages, title="The miller", kind="person", hidden=True, opposition={"pain": 4})
    gm.patch(f"{mill}/", text="Ask [[The miller]].")
    gm.post(f"{mill}/secrets/", text="It was set alight.")
    told = gm.post(f"{mill}/secrets/", text="The wheel turns by itself.")["id"]
    gm.post(f"/secrets/{told}/reveal/")
    plan = gm.api.post(f"{mill}/pictures/", files={"picture": ("plan.png", picture())}).json()
    return {"pictures": [plan["id"]], "showings": [gm.post(f"{mill}/show/")["id"]]}


def play_frameworks(gm, player, campaign):
    at = f"/campaigns/{campaign}"
    character = player.post(f"{at}/characters/", name="Vex")["id"]
    scene = f"/scenes/{gm.post(f'{at}/scenes/', title='The dock')['id']}"
    gm.post(f"{scene}/start/")
    gm.post(f"{scene}/modifiers/", modifier="cover", hidden=True)
    player.post(f"{scene}/checks/", character=character, score="Fight")


def ids_in(gm, campaign, paths):
    """By the noun that their paths start with, oldest first. They are found by following every list."""
    found = defaultdict(list, campaigns=[campaign])
    for parent in ("campaigns", "heroes", "scenes", "notes"):
        for path, methods in paths.items():
            noun, *rest = path.removeprefix("/api/v1/").strip("/").split("/")
            if noun == parent and len(rest) == 2 and "cursor" in str(methods.get("get")):
                for row in found[parent][:2]:
                    page = gm.api.get(f"/{parent}/{row}/{rest[1]}/").json()
                    found[rest[1]] += [one["id"] for one in page.get("results", []) if "id" in one]
    for scene in found["scenes"][:1]:
        found["drafts"] = [
            one["id"] for one in gm.api.get(f"/scenes/{scene}/drafts/").json().get("results", []) if one["id"]
        ]
    # The GM's own seat comes last, as removing it is refused.
    found["members"].reverse()
    return {noun: list(dict.fromkeys(ids)) for noun, ids in found.items() if ids}


class Played:
    def __init__(self, server, paths, webhook_url):
        server.forget_accounts()
        self.gm, self.player = server.account("Greta"), server.account("Olive")
        gnosis, frameworks = (
            server.campaign(self.gm, self.player, system=one) for one in ("gnosis", "frameworks")
        )
        play_gnosis(self.gm, self.player, gnosis, webhook_url)
        unlisted = write_pages(self.gm, gnosis)
        play_frameworks(self.gm, self.player, frameworks)
        self.ids = {
            "gnosis": ids_in(self.gm, gnosis, paths) | unlisted,
            "frameworks": ids_in(self.gm, frameworks, paths),
        }
        self.ids["gnosis"]["tokens"] = [self.gm.post("/tokens/")["id"]]
        self.code = self.gm.list(f"/campaigns/{gnosis}/invites/")[0]["code"]
        self.seq = {system: self._entries(system, limit=1)[0]["seq"] for system in self.ids}

    def _entries(self, system, **query):
        response = self.gm.api.get(f"/campaigns/{self.ids[system]['campaigns'][0]}/history/", params=query)
        return response.json().get("results")

    def rewind(self, system):
        """Undo what a request did, so that the next finds the same game. False if that cannot be done."""
        entries = self._entries(system, after=self.seq[system], limit=200)
        if entries is None:
            return False
        history = f"/campaigns/{self.ids[system]['campaigns'][0]}/history"
        for entry in reversed(entries):
            undone = self.gm.api.post(f"{history}/{entry['seq']}/undo/")
            assert undone.status_code < 500, entry
            if undone.status_code != 201:
                return False
            self.seq[system] = max(self.seq[system], undone.json()["seq"])
        return True
