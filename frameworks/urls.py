from django.urls import path

from frameworks.views import amending, pages

urlpatterns = [
    path("campaigns/<int:id>/characters/", pages.characters, name="characters"),
    path("campaigns/<int:id>/check-panel/", pages.check_panel, name="check_panel"),
    path("characters/<int:id>/", pages.character, name="character"),
    path("checks/<int:id>/modifiers/", amending.amend_dialog, name="amend_dialog"),
]
