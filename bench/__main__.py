import argparse
import os
import platform
import sqlite3

from bench import atlas, crowds, growth, inputs, live, moving, pages, play, sessions

PARTS = {
    part.__name__: part
    for part in (
        play.requests,
        play.browser,
        live.table,
        live.tunnels,
        play.odds,
        crowds.writers,
        crowds.streams,
        growth.history,
        growth.facts,
        sessions.sessions,
        growth.transfer,
        pages.wiki,
        atlas.atlas,
        moving.moving,
        inputs.notes,
        inputs.pictures,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Exits with 1 if a target is missed.")
    parser.add_argument("parts", nargs="*", help=f"by default all: {', '.join(PARTS)}")
    wanted = parser.parse_args().parts or list(PARTS)
    if unknown := set(wanted) - set(PARTS):
        parser.error(f"there is no part named {unknown.pop()}")
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{os.cpu_count()} cores, {platform.machine()}, {versions}")
    missed = 0
    for name in wanted:
        for figure in PARTS[name]():
            print(figure, flush=True)
            missed += not figure.holds
    return int(missed > 0)


raise SystemExit(main())
