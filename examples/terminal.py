#!/usr/bin/env python3
"""Roll and follow a Boonkeeper campaign from a terminal. It needs only Python's standard library.

export BOONKEEPER_URL=http://localhost:8000 BOONKEEPER_TOKEN=bk_...
python terminal.py follow
python terminal.py roll Ash "Slip past the gate" --pain 5 --power "Knife work"
"""

import argparse
import json
import os
import sys
import time
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any, NoReturn
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = os.environ.get("BOONKEEPER_URL", "http://localhost:8000").rstrip("/") + "/api/v1"
ATTRIBUTES = ("power", "precision", "possibility")
Json = dict[str, Any]


def say(text: str) -> None:
    # Other people wrote this text, so it must not be able to steer the terminal.
    print("".join(letter if letter.isprintable() else " " for letter in text), flush=True)


def stop(reason: str) -> NoReturn:
    sys.exit("".join(filter(str.isprintable, reason)))


def send(url: str, body: Json | None = None, **headers: str) -> Any:
    """The open response. A write carries a request key, so sending it again cannot roll twice."""
    headers["Authorization"] = f"Bearer {os.environ.get('BOONKEEPER_TOKEN', '')}"
    if body is not None:
        headers |= {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    for pause in (1, 2, 4, 8, 15, 30):
        try:
            return urlopen(request, timeout=90)
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                is_ours = error.headers.get_content_type() == "application/json"
                stop(json.load(error)["detail"] if is_ours else f"{url} answers {error.code}.")
            time.sleep(int(error.headers.get("Retry-After", pause)))
        except OSError:
            print(f"No answer from {API}. Trying again.", file=sys.stderr)
            time.sleep(pause)
    stop("Giving up.")


def call(path: str, body: Json | None = None) -> Any:
    return json.load(send(API + path, body))


def every(path: str) -> Iterator[Json]:
    url = API + path
    while url:
        page = json.load(send(url))
        yield from page["results"]
        url = page["next"]


def named(things: list[Json], name: str) -> Json:
    for thing in things:
        if thing["name"].casefold() == name.casefold():
            return thing
    stop(f"There is no {name}. Choose from: {', '.join(thing['name'] for thing in things) or 'nothing'}.")


def roll(campaign: int, wanted: argparse.Namespace) -> None:
    hero = call(f"/heroes/{named(list(every(f'/campaigns/{campaign}/heroes/')), wanted.hero)['id']}/")
    scenes = every(f"/campaigns/{campaign}/scenes/")
    running = [scene for scene in scenes if scene["status"] == "running" and hero["id"] in scene["heroes"]]
    scene = call(f"/scenes/{running[-1]['id']}/") if running else stop(f"{hero['name']} is in no scene.")
    held = {"boon": hero["boons"], "prop": hero["props"], "circumstance": scene["circumstances"]}
    sources = [{"name": one["name"], "slot": {kind: one["id"]}} for kind in held for one in held[kind]]
    strategy = {slot: named(sources, name)["slot"] for slot in ATTRIBUTES if (name := getattr(wanted, slot))}
    body = {"hero": hero["id"], "intent": wanted.intent, "strategy": strategy, "pain": wanted.pain}

    odds = call(f"/scenes/{scene['id']}/rolls/preview/", body)["odds"]
    say(f"{odds['success'] + odds['critical_success']:.0%} to succeed")
    result = call(f"/scenes/{scene['id']}/rolls/", body | {"max_favor": wanted.favor, "settle": True})
    for attribute, pool in result["pools"].items():
        say(f"{attribute:>12} d{pool['die']}: {pool['faces']} keeps {pool['kept']}")
    say(f"{result['total']} against {result['against']}: {result['outcome'].replace('_', ' ')}")


def follow(campaign: int) -> None:
    """Print the latest entries, then each new one. After a lost connection, none is missed."""
    last = 0
    for entry in reversed(call(f"/campaigns/{campaign}/history/?limit=5")["results"]):
        say(entry["text"])
        last = entry["seq"]
    while True:
        try:
            with send(f"{API}/campaigns/{campaign}/events/", None, **{"Last-Event-ID": str(last)}) as stream:
                for line in stream:
                    if line.startswith(b"data:") and line.endswith(b"\n"):
                        entry = json.loads(line[5:])
                        say(entry["text"])
                        last = entry["seq"]
        except (OSError, HTTPException):
            pass
        time.sleep(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--campaign", type=int, help="its id; by default, your newest")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("follow", help="print the history as it happens")
    rolling = commands.add_parser("roll", help="roll for a Hero in a running scene")
    rolling.add_argument("hero")
    rolling.add_argument("intent")
    rolling.add_argument("--pain", type=int, default=5, help="the Pain Pool that the GM called")
    rolling.add_argument("--favor", type=int, default=0, help="the most Favor to pay")
    for attribute in ATTRIBUTES:
        rolling.add_argument(f"--{attribute}", metavar="NAME", help="a Boon, Prop or Circumstance")
    wanted = parser.parse_args()

    campaign = wanted.campaign or max((one["id"] for one in every("/campaigns/")), default=None)
    if campaign is None:
        stop("You are in no campaign yet.")
    if wanted.command == "roll":
        roll(campaign, wanted)
    else:
        follow(campaign)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
