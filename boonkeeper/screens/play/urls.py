from django.urls import path

from boonkeeper.screens.play import views
from boonkeeper.screens.play.pieces import PIECES

urlpatterns = [
    path("campaigns/<int:id>/play/", views.play, name="play"),
    path("heroes/<int:id>/panel/roll/", views.roll_from_panel, name="roll_from_panel"),
]
urlpatterns += [
    path(f"campaigns/<int:id>/play/{piece}/", views.play_piece, {"piece": piece}, name=f"play_{piece}")
    for piece in PIECES
]
