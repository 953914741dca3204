from django.urls import path

from boonkeeper.screens.house_rules.views import house_rules

urlpatterns = [path("campaigns/<int:id>/house-rules/", house_rules, name="house_rules")]
