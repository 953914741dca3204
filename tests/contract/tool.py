"""An outside tool: it knows an address and a token from `manage.py token`, and nothing of the source."""

import httpx

from tests.support.clients import Events

DICE = {"power": 12, "precision": 10, "possibility": 8}
OUTCOMES = {"critical_failure", "failure", "tie", "success", "critical_success"}


def has(thing, /, **fields):
    assert {name: thing.get(name, "(missing)") for name in fields} == fields
    return thing


def ids(things):
    return [thing["id"] for thing in things]


class Tool:
    """Each method holds the reply to the status that the API promises for that kind of request."""

    def __init__(self, server, username):
        key = server.manage("token", username, "--create").stdout.splitlines()[-1]
        headers = {"Authorization": f"Bearer {key}"}
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1", headers=headers, timeout=60, trust_env=False
        )

    def send(self, status, method, path, **options):
        response = self.http.request(method, path, **options)
        assert response.status_code == status, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def read(self, path, /, **query):
        return self.send(200, "GET", path, params=query or None)

    def all(self, path, /, **query):
        page = self.read(path, **query)
        return page["results"] + (self.all(page["next"]) if page["next"] else [])

    def make(self, path, /, **body):
        return self.send(201, "POST", path, json=body)

    def add(self, path, /, **body):
        """Create a thing, which must carry the fields that it was made with, and be readable and listed."""
        made = has(self.make(path, **body), **body)
        has(self.read(f"/{path.split('/')[-2]}/{made['id']}/"), **body)
        assert made["id"] in ids(self.all(path))
        return made

    def do(self, path, /, **body):
        """An action answers with the object that it acted on."""
        acted_on = self.send(200, "POST", path, json=body)
        assert str(acted_on["id"]) == path.split("/")[2], f"{path} answers with another object"
        return acted_on

    def edit(self, path, /, **body):
        return self.send(200, "PATCH", path, json=body)

    def refused(self, status, path, /, method="POST", **body):
        """The error's code."""
        error = self.send(status, method, path, json=body or None)
        assert error["detail"]
        assert status != 400 or error["fields"]
        return error["code"]

    def events(self, campaign, **headers):
        return Events(self.http, f"{campaign}/events/", headers)


class Group:
    """A new campaign with a GM and two players, Ann and Ben."""

    def __init__(self, tools, system="gnosis"):
        self.gm, self.ann, self.ben, self.stranger = tools
        self.id = self.gm.add("/campaigns/", name="The Salt Road", system=system)["id"]
        self.path = f"/campaigns/{self.id}"
        self.invite = self.gm.make(f"{self.path}/invites/")
        self.seats = [self.join(player) for player in (self.ann, self.ben)]

    def join(self, player):
        return has(player.send(200, "POST", f"/invites/{self.invite['code']}/accept/"), role="player")

    def hero(self, player, name, xp=0):
        hero = player.add(f"{self.path}/heroes/", name=name, dice=DICE)["id"]
        player.do(f"/heroes/{hero}/ready/")
        if xp:
            self.gm.do(f"/heroes/{hero}/adjust/", reason="A veteran", xp=xp)
        return hero

    def scene(self, *heroes):
        cast = {"heroes": list(heroes)} if heroes else {}
        scene = self.gm.add(f"{self.path}/scenes/", title="The toll bridge", **cast)["id"]
        has(self.gm.do(f"/scenes/{scene}/start/"), status="running")
        return f"/scenes/{scene}"

    def sheet(self, hero):
        return self.ben.read(f"/heroes/{hero}/")
