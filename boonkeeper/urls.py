from django.urls import include, path, re_path

from boonkeeper.routes import ROUTES
from campaign.web.api import api_urls, unknown_path
from campaign.web.forms import form_urls

urlpatterns = [
    path("api/v1/", include((api_urls(ROUTES), "api"))),
    path("", include("boonkeeper.api_docs.urls")),
    re_path(r"^api/", unknown_path, name="api_unknown"),
    path("do/", include((form_urls(ROUTES), "do"))),
    path("", include("accounts.urls")),
    path("", include("campaign.urls")),
    path("", include("wiki.urls")),
    path("", include("heroes.urls")),
    path("", include("scenes.urls")),
    path("", include("world.urls")),
    path("", include("frameworks.urls")),
    path("", include("boonkeeper.screens.chronicle.urls")),
    path("", include("boonkeeper.companions.urls")),
    path("", include("boonkeeper.screens.dashboard.urls")),
    path("", include("boonkeeper.screens.dashboard.piece_urls")),
    path("", include("boonkeeper.screens.home.urls")),
    path("", include("boonkeeper.screens.sessions.urls")),
    path("", include("boonkeeper.screens.house_rules.urls")),
    path("", include("boonkeeper.screens.maps.urls")),
    path("", include("boonkeeper.screens.play.urls")),
    path("", include("boonkeeper.screens.relations.urls")),
    path("", include("boonkeeper.screens.search.urls")),
    path("", include("boonkeeper.posts.urls")),
    path("", include("boonkeeper.dates.urls")),
    path("", include("boonkeeper.live.urls")),
    path("", include("boonkeeper.server.urls")),
    path("", include("boonkeeper.transfer.urls")),
    path("", include("boonkeeper.webhooks.urls")),
]

handler400 = "campaign.web.failures.bad_request"
handler403 = "campaign.web.failures.forbidden"
handler404 = "campaign.web.failures.not_found"
handler500 = "campaign.web.failures.server_error"
