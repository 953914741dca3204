from django.urls import path

from wiki.views import notes, pictures

urlpatterns = [
    path("campaigns/<int:id>/notes/", notes.notes, name="notes"),
    path("campaigns/<int:id>/notes/new/", notes.new_note, name="new_note"),
    path("notes/<int:id>/", notes.note, name="note"),
    path("notes/<int:id>/edit/", notes.note_editor, name="note_editor"),
    path("pictures/<int:id>/", pictures.picture, name="picture"),
]
