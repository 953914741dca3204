"""The tags that every page may use. `docs/pages.md` shows each one."""

from datetime import UTC, datetime
from functools import cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from campaign.models import Campaign
from campaign.models.gms_part import version_for
from campaign.templatetags import drawings, glossary, icons

register = template.Library()

for tag in (drawings.die, drawings.dice, drawings.clock, drawings.pips, drawings.odds_bar):
    register.simple_tag(tag)
register.simple_tag(icons.icon)
register.simple_tag(glossary.term)
register.simple_tag(glossary.meaning)
register.filter(drawings.percent)
register.filter(glossary.label)
register.filter(version_for)

LIBRARIES = ("django_htmx/htmx-2.min.js", "vendor/idiomorph/idiomorph.min.js")
MODULES = (
    "app",
    "controls",
    "for_me",
    "forms",
    "morph",
    "notices",
    "regions",
    "requests",
    "stream",
    "unsent",
    "widgets",
    "wiki",
)
WORDS = {"gm": ("GM", "referee"), "hero": ("Hero", "character"), "heroes": ("Heroes", "characters")}
TIME_FORMATS = {
    "full": "%d %b %Y, %H:%M UTC",
    "date": "%d %b %Y",
    "time": "%H:%M UTC",
    "recent": "%d %b %Y, %H:%M UTC",
    "meeting": "%a %d %b %Y, %H:%M UTC",
}


@register.simple_tag
def shared_assets() -> str:
    return _assets(static("img/logo.svg"))


@cache
def _assets(logo: str) -> str:
    """Cached by the logo's address, which changes with the path that the site is served under."""
    return format_html(
        '<link rel="icon" href="{}"><link rel="apple-touch-icon" href="{}"><link rel="manifest" href="{}">'
        '<link rel="stylesheet" href="{}">{}{}',
        logo,
        static("img/icon-192.png"),
        reverse("manifest"),
        reverse("joined_styles", args=["shared"]),
        format_html_join("", '<script defer src="{}"></script>', ([static(name)] for name in LIBRARIES)),
        format_html_join(
            "", '<script type="module" src="{}"></script>', ([static(f"js/{n}.js")] for n in MODULES)
        ),
    )


@register.simple_tag
def url_for(name: str, field: str = "id") -> str:
    """A page's URL with `{id}` in place of its id, for `data-next`."""
    stand_in = 987654321
    return reverse(name, args=[stand_in]).replace(str(stand_in), f"{{{field}}}")


@register.filter
def word(campaign: Campaign, key: str) -> str:
    return WORDS[key][not campaign.is_gnosis]


@register.filter
def refusal_title(status: int) -> str:
    titles = {403: "That door is barred", 404: "Nothing lies this way", 500: "Something broke"}
    return titles.get(status, "That did not work")


@register.simple_tag
def when(moment: datetime | None, style: str = "full") -> str:
    """The browser rewrites it in the viewer's own zone."""
    if not moment:
        return ""
    moment = moment.astimezone(UTC)
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        style,
        moment.strftime(TIME_FORMATS[style]),
    )


@register.simple_tag
def editable(
    url: str,
    name: str,
    value: str,
    version: int,
    *,
    label: str,
    lines: int = 1,
    empty: str = "",
    required: bool = False,
    allowed: bool = True,
    apart: bool = False,
) -> str:
    """`apart` says that the value is shown elsewhere, so only the way to edit it is drawn."""
    if not allowed:
        return format_html('<span class="typed" dir="auto">{}</span>', value)
    shared = format_html(
        'name="{}" aria-label="{}" dir="auto"{}', name, label, " required" if required else ""
    )
    # A one-line field would silently drop line breaks that came in through the API.
    if lines > 1 or "\n" in value:
        control = format_html('<textarea {} rows="{}">\n{}</textarea>', shared, lines, value)
    else:
        control = format_html('<input {} value="{}" autocomplete="off">', shared, value)
    if apart:
        summary = format_html('<span class="small muted">Edit<span class="sr-only"> {}</span></span>', label)
    else:
        summary = format_html(
            '<span class="sr-only">Edit {}: </span><span class="{}" dir="auto">{}</span>',
            label,
            "typed" if value else "typed muted",
            value or empty or "Add…",
        )
    return format_html(
        '<details class="editable"><summary data-edit>{summary}</summary>'
        '<form method="post" action="{url}"><input type="hidden" name="version" value="{version}">{control}'
        '<div class="row"><button class="btn primary small">Save</button>'
        '<button type="reset" class="btn quiet small" data-close>Cancel</button></div></form></details>',
        summary=summary,
        url=url,
        version=version,
        control=control,
    )


@register.simple_tag
def copy_link(url: str, label: str = "Link") -> str:
    return format_html(
        '<div class="copy"><input readonly value="{}" aria-label="{}">'
        '<button type="button" class="btn" data-copy>Copy</button></div>',
        url,
        label,
    )


@register.simple_tag
def empty_state(title: str, advice: str = "", icon: str = "spark") -> str:
    return format_html(
        '<div class="empty">{}<p class="display">{}</p><p>{}</p></div>', icons.icon(icon), title, advice
    )
