import os
import sys
import threading
import webbrowser
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import CommandParser
from django.db import connection

from accounts.services import first_account_path, sign_in_path
from boonkeeper.demo import create_demo
from boonkeeper.operations import background, commands, folder
from boonkeeper.server import network
from boonkeeper.server.serving import serve


def between(least: int, most: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if not (typed.isdecimal() and least <= int(typed) <= most):
            raise ArgumentTypeError(f"give a number from {least} to {most}")
        return int(typed)

    return number


class Command(commands.Command):
    help = "Bring the database up to date, and serve."

    def add_arguments(self, parser: CommandParser) -> None:
        # `boonkeeper.cli` reads --public-url before the settings load, and knows it only by its whole name.
        parser.allow_abbrev = False
        add = parser.add_argument
        add(
            "--port",
            type=between(0, 65535),
            default=8000,
            metavar="N",
            help="default 8000; 0 for any free one",
        )
        add("--lan", action="store_true", help="let other devices on this network connect")
        add("--demo", action="store_true", help="add the demo campaigns, and print links into them")
        add("--no-browser", action="store_true", help="do not open a browser")
        add("--workers", type=between(1, 64), default=1, metavar="N", help="server processes; default 1")
        add("--public-url", metavar="URL", help="the address of a tunnel or proxy in front")

    def handle(self, *, port: int, lan: bool, demo: bool, no_browser: bool, workers: int, **_: Any) -> None:
        # The port comes first: a second `play` must stop before it touches the data.
        listener = network.claim_port("0.0.0.0" if lan else "127.0.0.1", port)
        backup = folder.prepare(thorough=True)
        background.end_interrupted()
        ending = f":{listener.getsockname()[1]}{settings.FORCE_SCRIPT_NAME or ''}"
        here = f"http://127.0.0.1{ending}"
        lines = [f"Boonkeeper is at {here}/"]
        if lan and not settings.LAN_URL and (address := network.lan_address(ifaddr.get_adapters())):
            # Workers are new processes, which read the environment.
            settings.LAN_URL = os.environ["BOONKEEPER_LAN_URL"] = f"http://{address}{ending}"
        if settings.LAN_URL:
            lines.append(f"On this network: {settings.LAN_URL}/")
        elif lan:
            lines.append("This machine is on no network, so no other device can connect yet.")
        if settings.PUBLIC_URL:
            lines.append(f"From anywhere:   {settings.PUBLIC_URL}/")
        elif not lan:
            lines.append("Only this machine can connect. For your players' phones, start it with --lan.")
        lines.append(f"Its data is in {settings.DATA_DIR}")
        if settings.DAILY_BACKUPS:
            lines.append(f"It keeps the last {settings.DAILY_BACKUPS} daily backups there, in backups.")
        if backup:
            lines.append(f"The database was upgraded. A backup from before that is {backup}")
        shared = settings.PUBLIC_URL or settings.LAN_URL or here
        commands.ADDRESS_FILE.write_text(shared)

        # A browser remembers a sign-in by address, and a laptop's address on the network can change.
        own = settings.PUBLIC_URL or here
        links = ways_in(demo, own, shared)
        for label, link in links:
            lines += ["", f"{label}:", f"  {link}"]
        connection.close()
        self.stdout.write("\n".join([*lines, "", "Press Ctrl-C to stop."]))
        self.stdout.flush()
        if not no_browser and has_a_desktop():
            first_page = links[0][1] if links else f"{own}/"
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
        serve(listener, workers)


def ways_in(demo: bool, own: str, shared: str) -> list[tuple[str, str]]:
    """Each link and its label. The first is for this machine, and the demo's others may go to a phone."""
    links: list[tuple[str, str]] = []
    for label, user in create_demo() if demo else ():
        links.append((label, commands.whole_link(sign_in_path(user), shared if links else own)))
    if path := first_account_path():
        links.append(("Create the first account (this link works once)", commands.whole_link(path, own)))
    return links


def has_a_desktop() -> bool:
    """Without one, Python would start a text browser in the server's own terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
