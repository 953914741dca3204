from django.urls import path

from boonkeeper.screens.house_rules import views

urlpatterns = [
    path("campaigns/<int:id>/house-rules/", views.house_rules, name="house_rules"),
    path("campaigns/<int:id>/house-rules/superhero/", views.superhero_dialog, name="superhero_dialog"),
    path("campaigns/<int:id>/grants/new/", views.new_grant_dialog, name="new_grant_dialog"),
    path("grants/<int:id>/", views.grant_dialog, name="grant_dialog"),
]
