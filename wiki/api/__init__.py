from campaign.web.routes import Route
from wiki.api import notes, pictures, revisions, secrets

ROUTES: list[Route] = [*notes.ROUTES, *pictures.ROUTES, *secrets.ROUTES, *revisions.ROUTES]
