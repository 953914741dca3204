"""Two small campaigns of our own invention, stopped in mid-scene."""

from accounts.models import User
from accounts.services import create_account
from boonkeeper.demo.frameworks import build_frameworks_demo
from boonkeeper.demo.gnosis import build_gnosis_demo
from campaign.models import Member, System
from campaign.recording.transactions import writing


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
