from django.urls import path

from heroes.models import Boon, Edge, Kit, Path, Prop, Quest
from heroes.views import dialogs, pages

urlpatterns = [
    path("campaigns/<int:id>/heroes/", pages.party, name="heroes"),
    path("campaigns/<int:id>/heroes/new/", pages.new_hero, name="new_hero"),
    path("campaigns/<int:id>/heroes/rest/", dialogs.rest_dialog, name="rest_dialog"),
    path("campaigns/<int:id>/quests/", pages.quests, name="quests"),
    path("heroes/<int:id>/", pages.hero_sheet, name="hero"),
    path("heroes/<int:id>/create/", pages.resume_guide, name="resume_guide"),
    path("heroes/<int:id>/create/<slug:step>/", pages.hero_guide, name="hero_guide"),
    path("heroes/<int:id>/ledger/", pages.hero_ledger, name="hero_ledger"),
    path("heroes/<int:id>/print/", pages.hero_print, name="hero_print"),
    path("heroes/<int:id>/forms/<slug:form>/", dialogs.hero_dialog, name="hero_dialog"),
    path("boons/<int:id>/form/", dialogs.belonging_dialog(Boon), name="boon_dialog"),
    path("props/<int:id>/form/", dialogs.belonging_dialog(Prop), name="prop_dialog"),
    path("kit/<int:id>/form/", dialogs.belonging_dialog(Kit), name="kit_dialog"),
    path("edges/<int:id>/form/", dialogs.belonging_dialog(Edge), name="edge_dialog"),
    path("paths/<int:id>/form/", dialogs.belonging_dialog(Path), name="path_dialog"),
    path("quests/<int:id>/form/", dialogs.belonging_dialog(Quest), name="quest_dialog"),
    path("quests/<int:id>/reward/", dialogs.quest_reward, name="quest_reward"),
]
