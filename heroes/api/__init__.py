from campaign.web.routes import Route
from heroes.api import boons, condition, grants, heroes, props, pursuits

ROUTES: list[Route] = [
    *heroes.ROUTES,
    *condition.ROUTES,
    *boons.ROUTES,
    *props.ROUTES,
    *pursuits.ROUTES,
    *grants.ROUTES,
]
