from campaign.api import campaigns, history, members, safety
from campaign.web.routes import Route

ROUTES: list[Route] = [
    *campaigns.ROUTES,
    *members.ROUTES,
    *safety.ROUTES,
    *history.ROUTES,
]
