from dataclasses import dataclass

import pytest

from tests.support.clients import Account
from tests.support.table import DICE


@dataclass
class Group:
    """`campaign` and `hero` are paths. The Hero is a draft of the player's."""

    gm: Account
    player: Account
    campaign: str
    hero: str


@pytest.fixture
def group(server):
    gm, player = server.account("Greta"), server.account("Olive")
    campaign = f"/campaigns/{server.campaign(gm, player)}"
    hero = player.post(f"{campaign}/heroes/", name="Ash", dice=DICE)
    return Group(gm, player, campaign, f"/heroes/{hero['id']}")
