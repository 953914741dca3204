from campaign.web.routes import Route
from scenes.api import board, drafts, odds, pages, rolls, scenes

ROUTES: list[Route] = [
    *scenes.ROUTES,
    *board.ROUTES,
    *rolls.ROUTES,
    *drafts.ROUTES,
    *odds.ROUTES,
    *pages.ROUTES,
]
