"""Every route of the product. Each is served under /api/v1/, and each write also under /do/ for pages."""

import boonkeeper.chronicle.api
import boonkeeper.companions.api
import boonkeeper.dashboard.api
import boonkeeper.house.api
import boonkeeper.live.api
import boonkeeper.transfer.api
import boonkeeper.webhooks.api
import campaign.api
import frameworks.api
import heroes.api
import scenes.api
import world.api
from campaign.web.routes import Route

ROUTES: list[Route] = [
    *campaign.api.ROUTES,
    *heroes.api.ROUTES,
    *scenes.api.ROUTES,
    *world.api.ROUTES,
    *frameworks.api.ROUTES,
    *boonkeeper.chronicle.api.ROUTES,
    *boonkeeper.companions.api.ROUTES,
    *boonkeeper.dashboard.api.ROUTES,
    *boonkeeper.house.api.ROUTES,
    *boonkeeper.live.api.ROUTES,
    *boonkeeper.transfer.api.ROUTES,
    *boonkeeper.webhooks.api.ROUTES,
]
