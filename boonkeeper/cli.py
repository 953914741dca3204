"""The `boonkeeper` command, which `manage.py` also runs."""

import argparse
import os
import sys
from contextlib import suppress
from io import TextIOWrapper

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from boonkeeper.server.environment import data_folder


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "boonkeeper.settings")
    if sys.argv[1:2] == ["play"]:
        _export_public_url(sys.argv[2:])
    # For Django's own commands. Ours say what is wrong when the folder cannot be made.
    with suppress(OSError):
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
    if isinstance(sys.stdout, TextIOWrapper):
        # A name may have letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="replace")
    if not any(argument.startswith("--settings") for argument in sys.argv):
        _load_settings()
    execute_from_command_line(sys.argv)


def _load_settings() -> None:
    """Django would answer a bad setting with "Unknown command"."""
    try:
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _export_public_url(arguments: list[str]) -> None:
    """The settings depend on this flag, and Django loads them before it reads any."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--public-url")
    if url := parser.parse_known_args(arguments)[0].public_url:
        os.environ["BOONKEEPER_PUBLIC_URL"] = url
