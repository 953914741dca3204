from django.urls import path

from boonkeeper.live import views

urlpatterns = [
    path("campaigns/<int:id>/live/", views.live, name="live"),
]
