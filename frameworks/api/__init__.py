from campaign.web.routes import Route

ROUTES: list[Route] = []
