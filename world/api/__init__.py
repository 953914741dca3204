from campaign.web.routes import Route
from world.api import facts

ROUTES: list[Route] = [*facts.ROUTES]
