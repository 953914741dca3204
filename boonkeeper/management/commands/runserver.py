from typing import Any

from django.core.management.commands import runserver

from boonkeeper.operations import folder


class Command(runserver.Command):
    help = "Django's development server, which reloads code but holds no stream open. To play, use `play`."

    def handle(self, *args: Any, **options: Any) -> None:
        # Otherwise each reload would make up a new secret, and sign everyone out.
        with folder.plain_reasons():
            folder.prepare()
        super().handle(*args, **options)
