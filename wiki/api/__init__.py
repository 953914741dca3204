from campaign.web.routes import Route
from wiki.api import notes, revisions, secrets

ROUTES: list[Route] = [*notes.ROUTES, *secrets.ROUTES, *revisions.ROUTES]
