from django.urls import path

from boonkeeper.screens.dashboard import display, scene_pages, views

urlpatterns = [
    path("campaigns/<int:id>/dashboard/", views.dashboard, name="dashboard"),
    path("campaigns/<int:id>/dashboard/start/", views.start_dialog, name="start_dialog"),
    path("scenes/<int:id>/casting/", views.casting_dialog, name="casting_dialog"),
    path("scenes/<int:id>/ending/", views.ending_dialog, name="ending_dialog"),
    path("circumstances/<int:id>/hiding/", views.hide_circumstance_dialog, name="hide_circumstance_dialog"),
    path("clocks/<int:id>/hiding/", views.hide_clock_dialog, name="hide_clock_dialog"),
    path("challenges/<int:id>/hiding/", views.hide_challenge_dialog, name="hide_challenge_dialog"),
    path("heroes/<int:id>/tools/", views.hero_tools, name="hero_tools"),
    path("campaigns/<int:id>/prep/", views.prep, name="prep"),
    path("scenes/<int:id>/prep/", views.prep_scene, name="prep_scene"),
    path("scenes/<int:id>/pages/", scene_pages.scene_pages, name="scene_pages"),
    path("scenes/<int:id>/pages/add/", scene_pages.page_picker, name="page_picker"),
    path("notes/<int:id>/showing/", scene_pages.show_dialog, name="show_dialog"),
    path("campaigns/<int:id>/on-display/", scene_pages.on_display, name="on_display"),
    path("campaigns/<int:id>/display/", display.display, name="display"),
    path("campaigns/<int:id>/display/setup/", views.display_setup, name="display_setup"),
    path("display/<slug:key>/", display.shared_display, name="shared_display"),
    path("display/<slug:key>/live/", display.shared_display_live, name="shared_display_live"),
    path(
        "display/<slug:key>/images/<int:picture>/", display.shared_display_image, name="shared_display_image"
    ),
]
