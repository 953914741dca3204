from django.urls import re_path

from campaign.web.api import unknown_path

urlpatterns = [
    re_path(r"^api/", unknown_path, name="api_unknown"),
]
