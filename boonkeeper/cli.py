"""The `boonkeeper` command, which `manage.py` also runs."""

import argparse
import os
import sys
from contextlib import suppress

from boonkeeper.server.environment import data_folder


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "boonkeeper.settings")
    if sys.argv[1:2] == ["play"]:
        _export_public_url(sys.argv[2:])
    # For Django's own commands. Ours say what is wrong when the folder cannot be made.
    with suppress(OSError):
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)


def _export_public_url(arguments: list[str]) -> None:
    """The settings depend on this flag, and Django loads them before it reads any."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--public-url")
    if url := parser.parse_known_args(arguments)[0].public_url:
        os.environ["BOONKEEPER_PUBLIC_URL"] = url
