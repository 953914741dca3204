from django.urls import path

from boonkeeper.api_docs import views

urlpatterns = [
    path("api/v1/schema/", views.schema, name="api_schema"),
    path("api/v1/docs/", views.docs, name="api_docs"),
]
