from typing import Any

import uvicorn
from django.core.management import BaseCommand, CommandParser

from boonkeeper.server import folder, network


class Command(BaseCommand):
    help = "Bring the database up to date, and serve."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-browser", action="store_true")

    def handle(self, *, port: int, **options: Any) -> None:
        listener = network.claim_port("127.0.0.1", port)
        folder.prepare()
        print(f"Boonkeeper is at http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
        config = uvicorn.Config(
            "boonkeeper.asgi:application", log_config=None, access_log=False, timeout_graceful_shutdown=1
        )
        uvicorn.Server(config).run([listener])
