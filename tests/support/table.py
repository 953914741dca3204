"""The fixed cast of the tests: a GM, two players and an outsider, each with a token and a browser session."""

from functools import cached_property

from django.test import Client
from django.utils.timezone import now

from accounts.keys import digest, new_key
from accounts.models import User
from campaign.models import Member, Token
from campaign.services.campaigns import create_campaign
from tests.support.audit import audited, unchanged
from tests.support.sessions import signed_in_cookies

DICE = {"power": 12, "precision": 10, "possibility": 8}


class Person:
    """Sends API requests as one account. Outside fixtures, each write is audited: see `audit`."""

    def __init__(self, name, user=None):
        self.user = user or User.objects.create(username=name.lower(), name=name)
        self.key = new_key()
        self.token = Token.objects.create(
            user=self.user, digest=digest(self.key), name="Tests", last_used_at=now()
        )
        self.api = Client(headers={"Authorization": f"Bearer {self.key}"})
        self.member = None

    @cached_property
    def browser(self):
        """A signed-in test client, for pages and their forms."""
        client = Client()
        client.cookies.load(signed_in_cookies(self.user))
        return client

    def send(self, method, path, body=None, **options):
        """The raw response. `path` is relative to /api/v1."""
        send = getattr(self.api, method.lower())
        if method == "GET":
            return send(f"/api/v1{path}", body, **options)
        with audited():
            return send(f"/api/v1{path}", {} if body is None else body, "application/json", **options)

    def _accepted(self, method, path, body):
        response = self.send(method, path, body)
        assert response.status_code < 300, (response.status_code, response.content)
        return response.json() if response.content else None

    def get(self, path, /, **query):
        return self._accepted("GET", path, query or None)

    def list(self, path, /, **query):
        return self.get(path, limit=200, **query)["results"]

    def post(self, path, /, **body):
        return self._accepted("POST", path, body)

    def patch(self, path, /, **body):
        return self._accepted("PATCH", path, body)

    def delete(self, path):
        return self._accepted("DELETE", path, None)

    def refused(self, path, /, method="POST", **body):
        """`(status, code)` of a write that must be turned down and change nothing."""
        with unchanged():
            response = self.send(method, path, body)
            assert response.status_code >= 400, response.content
        assert response.json()["detail"]
        return response.status_code, response.json()["code"]


class Table:
    """A campaign. `owner` plays the Hero that a test is about, and `other` is another player."""

    def __init__(self, system="gnosis", prefix=""):
        self.gm, self.owner, self.other, self.outsider = (
            Person(prefix + name) for name in ("Greta", "Olive", "Otto", "Xeno")
        )
        self.campaign = create_campaign(self.gm.user, name="The Salt Road", system=system)
        self.path = f"/campaigns/{self.campaign.id}"
        self.gm.member = Member.objects.get(campaign=self.campaign)
        for player in (self.owner, self.other):
            player.member = Member.objects.create(
                campaign=self.campaign, user=player.user, name=player.user.name
            )

    def history(self, person=None):
        """Newest first."""
        return (person or self.gm).list(f"{self.path}/history/")
