from django.core.files.uploadedfile import SimpleUploadedFile

from tests.access.cases import ACCOUNTS, GM, MEMBERS, Case
from tests.support.table import DICE


def a_hero(table):
    return table.owner.post(f"{table.path}/heroes/", name="Ash", dice=DICE)["id"], {}


def a_file(table, path):
    return {"file": SimpleUploadedFile("export.json", table.gm.send("GET", f"{path}/export/").getvalue())}


def a_heros_file(table):
    return table.campaign.id, a_file(table, f"/heroes/{a_hero(table)[0]}")


CASES = [
    *(Case(name, GM) for name in ("export_campaign", "campaign_file")),
    *(Case(name, MEMBERS) for name in ("data", "export_history", "history_file")),
    *(Case(name, MEMBERS) for name in ("export_notes", "notes_file")),
    *(Case(name, MEMBERS, a_hero) for name in ("export_hero", "hero_file")),
    *(Case(name, ACCOUNTS, lambda table: (None, {})) for name in ("import", "list_imports")),
    Case("import_campaign", ACCOUNTS, lambda table: (None, a_file(table, table.path)), multipart=True),
    Case("import_hero", GM, a_heros_file, multipart=True),
]
