from campaign.web.routes import Route
from world.api import facts, notes

ROUTES: list[Route] = [*facts.ROUTES, *notes.ROUTES]
