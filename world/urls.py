from django.urls import path

from world.views import pictures

urlpatterns = [
    path("pictures/<int:id>/", pictures.picture, name="picture"),
]
