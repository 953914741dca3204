"""The Posts page, and the dialogs for writing, correcting and calling on someone from any screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from boonkeeper.posts.calls import open_calls
from boonkeeper.posts.composer import Composer
from boonkeeper.posts.for_me import waiting_for
from boonkeeper.posts.sheets import sheets_in_play
from boonkeeper.posts.thread import opening, read_thread
from boonkeeper.posts.unread import marks_of, unread_posts
from campaign.errors import Forbidden
from campaign.models import Member
from campaign.web.pages import page, typed_id, typed_line
from scenes.models import Post


def _thread(member: Member, start: int, read_to: int, whispers: bool) -> dict[str, object]:
    return {"thread": read_thread(member, start, read_to, whispers=whispers), "whispers": whispers}


@page()
def posts(request: HttpRequest, member: Member) -> HttpResponse:
    whispers = "whispers" in request.GET
    first_unread = unread_posts(member).order_by("entry").values_list("entry", flat=True).first()
    start = typed_id(request, "start") or opening(member, first_unread, whispers=whispers)
    # The piece is told the mark as it is now, so that the line above what is new stays while it is read.
    read_to = marks_of(member).posts
    query = urlencode({"start": start, "read": read_to}) + ("&whispers" if whispers else "")
    context = _thread(member, start, read_to, whispers) | {
        "piece": f"{reverse('post_thread', args=[member.campaign_id])}?{query}",
        "composer": Composer(member, request.GET.get("scene", "")),
    }
    return render(request, "posts/posts.html", context)


@page()
def post_thread(request: HttpRequest, member: Member) -> HttpResponse:
    start, read_to = typed_id(request, "start"), typed_id(request, "read")
    context = _thread(member, start, read_to, "whispers" in request.GET)
    return render(request, "posts/thread.html", context)


@page()
def post_composer(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "posts/writing.html", {"composer": Composer(member, request.GET.get("scene", ""))})


@page()
def compose_dialog(request: HttpRequest, member: Member) -> HttpResponse:
    """With `reply`, the number of a whisper, it is addressed to the others who are in on that."""
    composer, to = Composer(member, request.GET.get("scene", "")), []
    if whisper := Post.seen_by(member).filter(entry=typed_id(request, "reply")).first():
        to = [other.id for other in composer.others if other.id in whisper.audience]
        # Should they all have left, the reply must still not go to the table.
        to = to or [other.id for other in composer.others if other.is_gm]
    return render(request, "posts/compose.html", {"composer": composer, "to": to, "whisper": whisper})


@page(gm=True)
def post_speakers(request: HttpRequest, member: Member) -> HttpResponse:
    speakers = Composer(member).speakers(typed_line(request, "q"))
    return render(request, "posts/composer/speakers.html", {"speakers": speakers})


@page(Post)
def correct_dialog(request: HttpRequest, member: Member, post: Post) -> HttpResponse:
    if post.author_id != member.id:
        raise Forbidden("Only its author can correct a post.")
    return render(request, "posts/correct.html", {"post": post})


@page(gm=True)
def call_dialog(request: HttpRequest, member: Member) -> HttpResponse:
    sheets = sheets_in_play(member).exclude(owner=member.id).select_related("owner")
    return render(request, "posts/call.html", {"sheets": sheets, "chosen": typed_id(request, "hero")})


@page()
def calls(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "posts/calls.html", {"calls": open_calls(member)})


@page()
def for_me(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "posts/for_me.html", {"for_me": waiting_for(member)})
