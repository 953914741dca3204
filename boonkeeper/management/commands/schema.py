from typing import Any

from django.core.management.base import BaseCommand, CommandError

from boonkeeper.api_docs import COMMITTED
from boonkeeper.api_docs.document import Unclear, as_text, build
from boonkeeper.routes import ROUTES


class Command(BaseCommand):
    help = "For developers: rewrite the committed OpenAPI schema from the routes."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            COMMITTED.write_bytes(as_text(build(ROUTES)).encode())
        except Unclear as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {len(ROUTES)} routes to {COMMITTED}")
