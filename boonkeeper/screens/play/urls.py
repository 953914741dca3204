from django.urls import path

from boonkeeper.screens.play import frameworks, views
from boonkeeper.screens.play.pieces import PIECES

urlpatterns = [
    path("campaigns/<int:id>/play/", views.play, name="play"),
    path("heroes/<int:id>/panel/roll/", views.roll_from_panel, name="roll_from_panel"),
    path("campaigns/<int:id>/check-panel/roll/", frameworks.roll_check, name="roll_check"),
]
urlpatterns += [
    path(f"campaigns/<int:id>/play/{piece}/", views.play_piece, {"piece": piece}, name=f"play_{piece}")
    for piece in PIECES
]
urlpatterns += [
    path(
        f"campaigns/<int:id>/play/frameworks/{name}/",
        frameworks.frameworks_piece,
        {"name": name},
        name=f"frameworks_{name}",
    )
    for name in frameworks.PIECES
]
