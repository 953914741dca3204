from django.urls import path

from boonkeeper.screens.search import views

urlpatterns = [
    path("campaigns/<int:id>/search/", views.search, name="search"),
]
