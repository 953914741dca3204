from django.core.files.uploadedfile import SimpleUploadedFile

from tests.access.cases import GM, Case
from tests.moving.vaults import zipped


def a_vault(table):
    vault = zipped({"People/Reeve.md": "Keeps [[Harbour]]. %%A spy.%%", "Harbour.md": "Ships."})
    return table.campaign.id, {"file": SimpleUploadedFile("vault.zip", vault)}


CASES = [
    Case("import_notes", GM, a_vault, multipart=True),
    Case("keep_note_upload", GM, a_vault, multipart=True),
    Case("list_note_imports", GM),
]
