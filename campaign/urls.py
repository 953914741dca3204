from django.urls import path

from campaign.views import home, joining, styles, table

urlpatterns = [
    path("", home.home, name="home"),
    path("account/delete/", home.farewell, name="farewell"),
    path("join/<slug:code>/", joining.join, name="join"),
    path("campaigns/<int:id>/table/", table.table, name="table"),
    path("campaigns/<int:id>/session-zero/", table.session_zero, name="session_zero"),
    path("campaigns/<int:id>/leave/", table.leaving, name="leaving"),
    path("campaigns/<int:id>/delete/", table.deletion, name="campaign_deletion"),
    path("campaigns/<int:id>/pause/", table.pause, name="pause"),
    # Beside the files that it joins, so that their relative addresses hold.
    path("static/css/<slug:name>.joined.css", styles.joined_styles, name="joined_styles"),
]
