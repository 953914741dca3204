from django.urls import path

from boonkeeper.screens.maps import views

urlpatterns = [
    path("campaigns/<int:id>/notes/maps/", views.maps, name="maps"),
    path("notes/<int:id>/map/", views.note_map, name="note_map"),
    path("notes/<int:id>/map/pins/", views.map_pins, name="map_pins"),
    path("pins/<int:id>/card/", views.pin_card, name="pin_card"),
    path("pins/<int:id>/edit/", views.pin_editor, name="pin_editor"),
]
