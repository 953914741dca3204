from django.urls import path

from boonkeeper.screens.dashboard import pieces

urlpatterns = [
    path("campaigns/<int:id>/dashboard/toolbar/", pieces.toolbar, name="dashboard_toolbar"),
    path("campaigns/<int:id>/dashboard/scene/", pieces.scene, name="dashboard_scene"),
    path("campaigns/<int:id>/dashboard/opposition/", pieces.opposition, name="dashboard_opposition"),
    path("campaigns/<int:id>/dashboard/party/", pieces.party, name="dashboard_party"),
    path("campaigns/<int:id>/dashboard/reminders/", pieces.reminders, name="dashboard_reminders"),
    path("campaigns/<int:id>/dashboard/waiting/", pieces.waiting, name="dashboard_waiting"),
    path("campaigns/<int:id>/dashboard/narrating/", pieces.narrating, name="dashboard_narrating"),
    path("heroes/<int:id>/condition/", pieces.condition, name="dashboard_condition"),
]
