from django.urls import path

from boonkeeper.dates import views

urlpatterns = [
    path("campaigns/<int:id>/dates/", views.dates, name="dates"),
    path("campaigns/<int:id>/dates/list/", views.date_list, name="date_list"),
    path("campaigns/<int:id>/dates/next/", views.next_date, name="next_date"),
    path("campaigns/<int:id>/calendar/", views.calendar_file, name="calendar_file"),
    path("dates/<int:id>/change/", views.date_dialog, name="date_dialog"),
]
