from campaign.web.routes import Route
from wiki.api import many, notes, pictures, relations, revisions, secrets

ROUTES: list[Route] = [
    *notes.ROUTES,
    *many.ROUTES,
    *pictures.ROUTES,
    *secrets.ROUTES,
    *revisions.ROUTES,
    *relations.ROUTES,
]
