"""The `boonkeeper` command, which `manage.py` also runs."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "boonkeeper.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
