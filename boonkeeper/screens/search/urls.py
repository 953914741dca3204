from django.urls import path

from boonkeeper.screens.search import views

urlpatterns = [
    path("campaigns/<int:id>/search/", views.search, name="search"),
    path("campaigns/<int:id>/find/", views.quick_find, name="quick_find"),
    path("campaigns/<int:id>/find/links/", views.complete_link, name="complete_link"),
    path("campaigns/<int:id>/find/pages/", views.complete_page, name="complete_page"),
    path("campaigns/<int:id>/find/tags/", views.complete_tag, name="complete_tag"),
]
