from django.urls import path

from boonkeeper.screens.sessions import views

urlpatterns = [
    path("campaigns/<int:id>/sessions/", views.sessions, name="sessions"),
    path("campaigns/<int:id>/sessions/past/", views.past_session, name="past_session"),
    path("campaigns/<int:id>/story/", views.story, name="story"),
    path("campaigns/<int:id>/story/download/", views.story_file, name="story_file"),
    path("sessions/<int:id>/", views.session_page, name="session"),
    path("sessions/<int:id>/write/", views.session_editor, name="session_editor"),
    path("sessions/<int:id>/evening/", views.evening_dialog, name="evening_dialog"),
]
