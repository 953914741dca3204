from django.core.management import BaseCommand

from boonkeeper.api_docs.entry_kinds import entry_kinds_page


class Command(BaseCommand):
    help = "Print the docs' page of history entry kinds."

    def handle(self, *args: str, **options: object) -> str:
        return entry_kinds_page()
