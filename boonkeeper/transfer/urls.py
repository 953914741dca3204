from django.urls import path

from boonkeeper.transfer import views

urlpatterns = [
    path("import/", views.import_page, name="import"),
    path("campaigns/<int:id>/data/", views.data, name="data"),
    path("campaigns/<int:id>/data/campaign.json", views.campaign_file, name="campaign_file"),
    path("campaigns/<int:id>/data/history.csv", views.history_file, name="history_file"),
    path("heroes/<int:id>/hero.json", views.hero_file, name="hero_file"),
]
