from django.urls import path

from boonkeeper.screens.home import views

urlpatterns = [
    path("campaigns/<int:id>/", views.enter, name="campaign"),
    path("campaigns/<int:id>/home/", views.home, name="campaign_home"),
    path("campaigns/<int:id>/home/last-time/", views.last_time, name="home_last_time"),
    path("campaigns/<int:id>/home/news/", views.news, name="home_news"),
]
