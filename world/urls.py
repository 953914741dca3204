from django.urls import path

from world.views import facts

urlpatterns = [
    path("campaigns/<int:id>/facts/", facts.facts, name="facts"),
]
