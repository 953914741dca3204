from campaign.web.routes import Route
from wiki.api import notes

ROUTES: list[Route] = [*notes.ROUTES]
