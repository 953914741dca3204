from django.urls import path

from scenes.views import board, panel, rolls, showings

urlpatterns = [
    path("heroes/<int:id>/panel/", panel.roll_panel, name="roll_panel"),
    path("campaigns/<int:id>/open-rolls/", rolls.open_rolls, name="open_rolls"),
    path("campaigns/<int:id>/challenge-odds/", board.challenge_odds, name="challenge_odds"),
    path("campaigns/<int:id>/just-shown/", showings.just_shown, name="just_shown"),
    path("campaigns/<int:id>/new-clock/", board.new_lasting_clock, name="new_lasting_clock"),
    path("scenes/<int:id>/drafts/", rolls.scene_drafts, name="scene_drafts"),
    path("scenes/<int:id>/new-challenge/", board.new_challenge, name="new_challenge"),
    path("scenes/<int:id>/new-clock/", board.new_clock, name="new_clock"),
    path("scenes/<int:id>/line/", board.line_reading, name="line_reading"),
    path("challenges/<int:id>/", board.challenge_dialog, name="challenge_dialog"),
    path("circumstances/<int:id>/", board.circumstance_dialog, name="circumstance_dialog"),
    path("clocks/<int:id>/", board.clock_dialog, name="clock_dialog"),
]
