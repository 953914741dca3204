from campaign.web.routes import Route
from world.api import facts, notes, search

ROUTES: list[Route] = [*facts.ROUTES, *notes.ROUTES, *search.ROUTES]
