from campaign.web.routes import Route
from frameworks.api import characters, checks, modifiers

ROUTES: list[Route] = [*characters.ROUTES, *modifiers.ROUTES, *checks.ROUTES]
