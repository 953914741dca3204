from django.urls import path, re_path

from boonkeeper.companions import views
from campaign.web.api import unknown_path

urlpatterns = [
    path("account/tokens/", views.tokens, name="tokens"),
    path("api/v1/schema/", views.schema, name="api_schema"),
    path("api/v1/docs/", views.docs, name="api_docs"),
    re_path(r"^api/", unknown_path, name="api_unknown"),
]
