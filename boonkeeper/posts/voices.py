"""Who speaks in a post, as one viewer may know them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from boonkeeper.live.steady import steady
from boonkeeper.posts.sheets import sheets_of
from campaign.models import Entry, Member
from scenes.models import Post
from wiki.models import Note


@dataclass(frozen=True)
class Voice:
    # What all who read the post call them.
    name: str
    url: str = ""
    picture: int | None = None
    # The title of the page behind that name, where this viewer knows more than the post says.
    really: str = ""
    # For the GM: the post, if its mask is still on.
    masked_post: int | None = None


def voices_of(member: Member, entries: Iterable[Entry]) -> dict[int, Voice]:
    """By the number of their entries. An author who speaks as themselves has none."""
    names = {entry.seq: entry.data["speaker"] for entry in entries if "speaker" in entry.data}
    if not names:
        return {}
    found = dict(_voices(member, frozenset(names.items())))
    return {seq: found.get(seq) or Voice(name) for seq, name in names.items()}


@steady
def _voices(member: Member, spoken: frozenset[tuple[int, str]]) -> list[tuple[int, Voice]]:
    names = dict(spoken)
    posts = list(Post.seen_by(member).filter(entry__in=sorted(names)).defer("text"))
    voices = _of_sheets(member, posts, names) | _of_pages(member, posts, names)
    return list(voices.items())


def _of_sheets(member: Member, posts: list[Post], names: dict[int, str]) -> dict[int, Voice]:
    ids = {post.entry: sheet for post in posts if (sheet := post.hero or post.character)}
    portraits = dict(sheets_of(member).filter(pk__in=ids.values()).values_list("id", "portrait"))
    view = "hero" if member.campaign.is_gnosis else "character"
    return {
        seq: Voice(names[seq], reverse(view, args=[sheet]), portraits[sheet])
        for seq, sheet in ids.items()
        if sheet in portraits
    }


def _of_pages(member: Member, posts: list[Post], names: dict[int, str]) -> dict[int, Voice]:
    known = [post for post in posts if post.note and (member.is_gm or not post.note_hidden)]
    pages = Note.seen_by(member).only("title", "image").in_bulk([post.note for post in known])
    voices = {}
    for post in known:
        if page := pages.get(post.note):
            name = names[post.entry]
            is_named = not post.note_hidden and name in (page.title, f"{post.name} ({page.title})")
            voices[post.entry] = Voice(
                name,
                reverse("note", args=[page.id]),
                # The GM sees the post as the table does.
                page.image_id if is_named else None,
                really="" if is_named else page.title,
                masked_post=post.id if post.note_hidden else None,
            )
    return voices
