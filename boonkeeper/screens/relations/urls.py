from django.urls import path

from boonkeeper.screens.relations import views

urlpatterns = [
    path("notes/<int:id>/web/", views.note_web, name="note_web"),
    path("notes/<int:id>/web/relation/", views.relation_dialog, name="relation_dialog"),
    path("heroes/<int:id>/web/", views.hero_web, name="hero_web"),
    path("characters/<int:id>/web/", views.character_web, name="character_web"),
    path("campaigns/<int:id>/notes/web/", views.tag_web, name="tag_web"),
]
