"""Every route of the product. Each is served under /api/v1/, and each write also under /do/ for pages."""

import boonkeeper.companions.api
import boonkeeper.dates.api
import boonkeeper.live.api
import boonkeeper.mending.api
import boonkeeper.posts.api
import boonkeeper.screens.chronicle.api
import boonkeeper.screens.dashboard.api
import boonkeeper.screens.house_rules.api
import boonkeeper.screens.maps.api
import boonkeeper.screens.relations.api
import boonkeeper.screens.search.api
import boonkeeper.screens.sessions.api
import boonkeeper.transfer.api
import boonkeeper.webhooks.api
import campaign.api
import frameworks.api
import heroes.api
import scenes.api
import wiki.api
import wiki.moving.api
import wiki.moving.export.routes
import world.api
from campaign.web.routes import Route

ROUTES: list[Route] = [
    *campaign.api.ROUTES,
    *boonkeeper.screens.sessions.api.ROUTES,
    *heroes.api.ROUTES,
    *scenes.api.ROUTES,
    *boonkeeper.posts.api.ROUTES,
    *boonkeeper.dates.api.ROUTES,
    *world.api.ROUTES,
    *wiki.moving.api.ROUTES,
    *wiki.api.ROUTES,
    *wiki.moving.export.routes.ROUTES,
    *boonkeeper.screens.maps.api.ROUTES,
    *boonkeeper.screens.relations.api.ROUTES,
    *boonkeeper.screens.search.api.ROUTES,
    *frameworks.api.ROUTES,
    *boonkeeper.mending.api.ROUTES,
    *boonkeeper.screens.chronicle.api.ROUTES,
    *boonkeeper.companions.api.ROUTES,
    *boonkeeper.screens.dashboard.api.ROUTES,
    *boonkeeper.screens.house_rules.api.ROUTES,
    *boonkeeper.live.api.ROUTES,
    *boonkeeper.transfer.api.ROUTES,
    *boonkeeper.webhooks.api.ROUTES,
]
