from campaign.api import campaigns, history, members, safety, sessions
from campaign.web.routes import Route

ROUTES: list[Route] = [
    *campaigns.ROUTES,
    *members.ROUTES,
    *sessions.ROUTES,
    *safety.ROUTES,
    *history.ROUTES,
]
