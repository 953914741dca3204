from django import template

from boonkeeper.posts.for_me import ForMe, waiting_for

register = template.Library()


@register.simple_tag(takes_context=True)
def what_waits(context: template.Context) -> ForMe:
    """Nothing waits for the table display, and a page that is drawn again leaves this to its own piece."""
    request = context.get("request")
    member = getattr(request, "member", None)
    if member is None or not member.id or getattr(request, "live", False):
        return ForMe()
    return waiting_for(member)
