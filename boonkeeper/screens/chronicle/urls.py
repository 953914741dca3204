from django.urls import path

from boonkeeper.screens.chronicle import mentions, scene, undoing, views

urlpatterns = [
    path("campaigns/<int:id>/feed/", views.feed, name="feed"),
    path("campaigns/<int:id>/history/", views.history, name="history"),
    path("campaigns/<int:id>/history/stretch/", views.history_stretch, name="history_stretch"),
    path("campaigns/<int:id>/history/undo/", undoing.undo_from_toast, name="undo_latest"),
    path("campaigns/<int:id>/history/<int:seq>/undo/", undoing.undo_dialog, name="undo_dialog"),
    path("campaigns/<int:id>/recap/", views.recap, name="recap"),
    path("campaigns/<int:id>/recap/download/", views.recap_file, name="recap_file"),
    path("campaigns/<int:id>/luck/", views.luck, name="luck"),
    path("scenes/<int:id>/", scene.scene_page, name="scene"),
    path("notes/<int:id>/said/", mentions.said_of_note, name="said_of_note"),
    path("heroes/<int:id>/said/", mentions.said_of_hero, name="said_of_hero"),
    path("characters/<int:id>/said/", mentions.said_of_character, name="said_of_character"),
]
