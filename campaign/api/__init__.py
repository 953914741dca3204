from campaign.api import history
from campaign.web.routes import Route

ROUTES: list[Route] = [
    *history.ROUTES,
]
