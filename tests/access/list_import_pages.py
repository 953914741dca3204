from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Job
from tests.access.cases import GM, Case


def a_file(table):
    return table.campaign.id, {"file": SimpleUploadedFile("Mill.md", b"Eels.")}


def an_upload(table):
    return table.campaign.id, table.gm.api.post(
        f"/api/v1{table.path}/notes/uploads/", a_file(table)[1]
    ).json()


def a_job(table):
    job = Job.objects.create(campaign=table.campaign, member=table.gm.member, stage="reading")
    return {"id": table.campaign.id, "job_id": job.id}, {}


CASES = [
    Case("note_import", GM),
    Case("note_import_preview", GM, an_upload),
    Case("note_import_begun", GM),
    Case("note_import_report", GM, a_job),
]
