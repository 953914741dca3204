from django.urls import path

from wiki.moving.export.routes import notes_file
from wiki.views import index, moving, over, pictures, reading, revisions, writing

urlpatterns = [
    path("campaigns/<int:id>/notes/", index.notes, name="notes"),
    path("campaigns/<int:id>/notes/shelf/", index.note_shelf, name="note_shelf"),
    path("campaigns/<int:id>/notes/tags/", index.note_tags, name="note_tags"),
    path("campaigns/<int:id>/notes/parents/", index.note_parents, name="note_parents"),
    path("campaigns/<int:id>/notes/lately/", index.notes_lately, name="notes_lately"),
    path("campaigns/<int:id>/notes/unwritten/", index.notes_unwritten, name="notes_unwritten"),
    path("campaigns/<int:id>/notes/new/", writing.new_note, name="new_note"),
    path("campaigns/<int:id>/notes/preview/", writing.note_preview, name="note_preview"),
    path("campaigns/<int:id>/notes/import/", moving.note_import, name="note_import"),
    path("campaigns/<int:id>/notes/import/preview/", moving.note_import_preview, name="note_import_preview"),
    path("campaigns/<int:id>/notes/import/begun/", moving.note_import_begun, name="note_import_begun"),
    path(
        "campaigns/<int:id>/notes/import/<int:job_id>/", moving.note_import_report, name="note_import_report"
    ),
    path("campaigns/<int:id>/notes/vault.zip", notes_file, name="notes_file"),
    path("notes/<int:id>/", reading.note, name="note"),
    path("notes/<int:id>/body/", reading.note_body, name="note_body"),
    path("notes/<int:id>/mentions/", reading.note_mentions, name="note_mentions"),
    path("notes/<int:id>/revisions/", revisions.note_revisions, name="note_revisions"),
    path("notes/<int:id>/edit/", writing.note_editor, name="note_editor"),
    path("notes/<int:id>/over/", over.note_over, name="note_over"),
    path("pictures/<int:id>/", pictures.picture, name="picture"),
]
