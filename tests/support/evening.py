"""A table on the real server, for browser tests: from its founding, or in mid-scene."""

import re

from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.server import wait_for
from tests.support.table import DICE


def found_a_campaign(gm, server):
    """On the GM's page, from a new server's first link. Gives the invite link."""
    gm.goto(wait_for(lambda: re.search(r"/first/\w+/", server.log), "the first account's link")[0])
    gm.get_by_label("Your name").fill("Greta")
    press(gm, "Make my account")
    gm.get_by_label("Campaign name").fill("The Salt Road")
    press(gm, "Create campaign")
    press(gm, "Make an invite")
    return gm.get_by_role("textbox", name="Invite link").input_value()


class Evening:
    """`heroes` are ids, all the player's. `path` is the campaign's, for pages and the API alike."""

    def __init__(self, server, names=("Ash",)):
        self.gm, self.player = server.account("Greta"), server.account("Olive")
        self.path = f"/campaigns/{server.campaign(self.gm, self.player)}"
        self.heroes = [self.player.post(f"{self.path}/heroes/", name=name, dice=DICE)["id"] for name in names]
        for hero in self.heroes:
            self.player.post(f"/heroes/{hero}/ready/")
        scene = self.gm.post(f"{self.path}/scenes/", title="The gate", heroes=self.heroes, start=True)
        self.scene = f"/scenes/{scene['id']}"

    def roll(self, intent, **fields):
        body = {"hero": self.heroes[0], "difficulty": 16, "risk": "safe", "settle": True} | fields
        return self.player.post(f"{self.scene}/rolls/", intent=intent, **body)

    def narrate(self, text):
        return self.gm.post(f"{self.scene}/narration/", text=text)

    def open(self, page, name):
        """One of the campaign's pages, once it is listening."""
        page.goto(f"{self.path}/{name}/")
        expect(page.locator("body")).to_have_attribute("data-connected", "")
        return page
