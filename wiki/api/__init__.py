from campaign.web.routes import Route
from wiki.api import notes, pictures, relations, revisions, secrets

ROUTES: list[Route] = [*notes.ROUTES, *pictures.ROUTES, *secrets.ROUTES, *revisions.ROUTES, *relations.ROUTES]
