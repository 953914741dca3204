from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from boonkeeper.api_docs.document import Unclear, as_text, build
from boonkeeper.routes import ROUTES


class Command(BaseCommand):
    help = "For developers: write the OpenAPI schema to a file."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="by default openapi.json in the data folder")

    def handle(self, *args: Any, **options: Any) -> None:
        file = Path(options["file"] or settings.DATA_DIR / "openapi.json")
        try:
            file.write_bytes(as_text(build(ROUTES)).encode())
        except Unclear as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {len(ROUTES)} routes to {file}")
