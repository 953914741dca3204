from django.urls import path

from boonkeeper.screens.play.views import play

urlpatterns = [path("campaigns/<int:id>/play/", play, name="play")]
