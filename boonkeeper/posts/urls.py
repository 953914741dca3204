from django.urls import path

from boonkeeper.posts import views

urlpatterns = [
    path("campaigns/<int:id>/posts/", views.posts, name="posts"),
    path("campaigns/<int:id>/posts/thread/", views.post_thread, name="post_thread"),
    path("campaigns/<int:id>/posts/composer/", views.post_composer, name="post_composer"),
    path("campaigns/<int:id>/posts/new/", views.compose_dialog, name="compose_dialog"),
    path("campaigns/<int:id>/posts/speakers/", views.post_speakers, name="post_speakers"),
    path("posts/<int:id>/correct/", views.correct_dialog, name="correct_dialog"),
    path("campaigns/<int:id>/calls/", views.calls, name="calls"),
    path("campaigns/<int:id>/calls/new/", views.call_dialog, name="call_dialog"),
    path("campaigns/<int:id>/for-me/", views.for_me, name="for_me"),
]
