"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# The masthead's, and the icons' ground.
BAND = "#2b1a22"


@require_safe
@cache_control(public=True, max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    # The die lies within the middle that no launcher's mask cuts, so one file serves both purposes.
    icons = [
        {
            "src": static(f"img/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    about = {
        "name": "Boonkeeper",
        "short_name": "Boonkeeper",
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": BAND,
        "background_color": BAND,
        "icons": icons,
    }
    return JsonResponse(about, content_type="application/manifest+json")
