"""The links in the header, by the viewer's role and the campaign's game."""

from functools import lru_cache
from typing import Any

from django import template
from django.urls import get_script_prefix, reverse

from campaign.templatetags.icons import icon

register = template.Library()

TABS_ON_A_PHONE = 4
TABS_ON_A_LAPTOP = 6
# Page, label, icon, and what the viewer must be. The first few that apply are tabs, and the rest a menu.
CAMPAIGN_PAGES: tuple[tuple[str, str, str, set[str]], ...] = (
    ("campaign_home", "Home", "home", set()),
    ("dashboard", "Dashboard", "crown", {"gm"}),
    ("prep", "Prep", "map", {"gm"}),
    ("play", "Play", "die", {"player"}),
    ("heroes", "Heroes", "shield", {"gnosis"}),
    ("characters", "Characters", "shield", {"frameworks"}),
    ("notes", "Notes", "book", set()),
    ("history", "History", "hourglass", set()),
    ("sessions", "Story", "quill", set()),
    ("facts", "Facts", "scroll", {"gnosis", "facts"}),
    ("posts", "Posts", "speech", set()),
    ("dates", "Dates", "calendar", set()),
    ("search", "Search", "search", set()),
    ("play", "Play screen", "die", {"gm"}),
    ("table", "The table", "people", set()),
    ("session_zero", "Session zero", "flag", set()),
    ("house_rules", "House rules", "sliders", {"gnosis"}),
    ("webhooks", "Webhooks", "link", {"gm"}),
    ("data", "Export and data", "download", set()),
)
ACCOUNT_PAGES = (("home", "Campaigns", "map"), ("account", "Account", "person"))


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    if member := getattr(request, "member", None):
        campaign = member.campaign
        return _in_campaign(
            get_script_prefix(), campaign.id, member.role, campaign.system, campaign.rules.use_facts
        )
    user = getattr(request, "user", None)
    signed_in = user is not None and user.is_authenticated
    return {"home": _url("home"), "tabs": _account_links() if signed_in else []}


@lru_cache(maxsize=512)
def _in_campaign(prefix: str, campaign_id: int, role: str, system: str, use_facts: bool) -> dict[str, Any]:
    traits = {role, system, "facts"} if use_facts else {role, system}
    links = [
        {"url": _url(name, campaign_id), "label": label, "icon": icon(picture)}
        for name, label, picture, needs in CAMPAIGN_PAGES
        if needs <= traits
    ]
    return {
        "tabs": links[:TABS_ON_A_PHONE],
        "tabs_if_room": links[TABS_ON_A_PHONE:TABS_ON_A_LAPTOP],
        "more": links[TABS_ON_A_LAPTOP:] + _account_links(),
        "home": _url("home"),
        "undo": _url("undo_latest", campaign_id),
        **{name: _url(name, campaign_id) for name in ("campaign", "dashboard", "live")},
    }


def _account_links() -> list[dict[str, str]]:
    return [
        {"url": _url(name), "label": label, "icon": icon(picture)} for name, label, picture in ACCOUNT_PAGES
    ]


def _url(name: str, *args: int) -> str:
    return reverse(name, args=args)
