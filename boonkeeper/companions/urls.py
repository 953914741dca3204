from django.urls import path

from boonkeeper.companions import views

urlpatterns = [
    path("account/tokens/", views.tokens, name="tokens"),
]
