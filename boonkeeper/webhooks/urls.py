from django.urls import path

from boonkeeper.webhooks import views

urlpatterns = [path("campaigns/<int:id>/webhooks/", views.webhooks, name="webhooks")]
