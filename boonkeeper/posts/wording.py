"""The words of a post's entry.

Other entries keep their words. A post's follows its row and the page that speaks, so that every reader of the
history has the corrected text, and no name that has become a secret.
"""

from collections.abc import Collection

from boonkeeper.posts.kinds import PostEntry
from campaign.models import Entry, Member, Role
from campaign.recording.kinds import TableEntry
from campaign.search import searchable
from scenes.kinds import SceneEntry
from scenes.models import Post
from wiki.models import Note

UNKNOWN = "Someone"
UNSAID = "…"
# The columns of a page that decide who knows it, and what its listeners call it.
SHOWING = frozenset({"hidden", "known_to", "gone"})
NAMING = SHOWING | {"title"}


def speaker_of(post: Post) -> str:
    """A name that everyone who reads the post may know. It is blank where authors speak as themselves."""
    if post.note is None or post.note_hidden:
        return post.name
    # A removed page reads as a secret one does, or a player who removes one would learn which it became.
    page = Note.objects.filter(pk=post.note, gone=False).only(*NAMING).first()
    if page is None or not _is_known_to_readers(page, post):
        return post.name or UNKNOWN
    return f"{post.name} ({page.title})" if post.name else page.title


def _is_known_to_readers(page: Note, post: Post) -> bool:
    if not (page.hidden and post.hidden):
        return not page.hidden
    players = Member.objects.filter(pk__in=post.audience, role=Role.PLAYER)
    return not players.exclude(pk__in=page.known_to).exists()


def worded(post: Post, author: str, listeners: str) -> tuple[str, dict[str, object]]:
    """The entry's sentence and its data. `listeners` names those to whom it is whispered."""
    speaker = speaker_of(post)
    who = f"{author}, as {speaker}," if speaker else author
    if post.to:
        deed = f"whispers to {listeners}"
    elif speaker:
        deed = "says"
    else:
        deed = "narrates" if post.scene_id else "writes"
    details = {
        "speaker": speaker,
        "character": post.character,
        "to": post.to,
        "listeners": listeners,
        "corrected": post.corrected,
    }
    data = {"text": post.text, "post": post.id} | {key: value for key, value in details.items() if value}
    return f"{who} {deed}: “{post.text}”", data


def _reword(entry: Entry, post: Post) -> None:
    text, data = worded(post, entry.actor_name, entry.data.get("listeners", ""))
    _rewrite(entry, text, data)


def _rewrite(entry: Entry, text: str, data: dict[str, object]) -> None:
    if (entry.text, entry.data) != (text, data):
        entry.text, entry.words, entry.data = text, searchable(text), data
        entry.save(update_fields=["text", "words", "data"])


def _reword_all(posts: Collection[Post]) -> None:
    for post in posts:
        its_own = Entry.objects.filter(campaign=post.campaign_id, seq=post.entry, kind=SceneEntry.NARRATION)
        for entry in its_own.defer("changes"):
            _reword(entry, post)


def follow_posts(row_ids: list[int], **signal: object) -> None:
    _reword_all(Post.objects.filter(pk__in=row_ids))


def follow_pages(campaign_id: int, row_ids: list[int], columns: Collection[str], **signal: object) -> None:
    if not NAMING.isdisjoint(columns):
        _reword_all(Post.objects.filter(note__in=row_ids))
    if SHOWING.isdisjoint(columns):
        return
    in_view = Note.objects.filter(pk__in=row_ids, hidden=False, gone=False).values_list("id", flat=True)
    # It reads the whole history, so only for pages that have left the table's view.
    if out_of_view := set(row_ids) - set(in_view):
        _reword_undone(campaign_id, out_of_view)


def follow_undo(instance: Entry, created: bool, **signal: object) -> None:
    """Undoing a post undoes its corrections first, which must not bring back what they took out."""
    if not (created and instance.kind == TableEntry.UNDO):
        return
    history = Entry.objects.filter(campaign=instance.campaign_id)
    for entry in history.filter(seq__in=instance.data.get("undoes", ()), kind=SceneEntry.NARRATION):
        corrections = history.filter(seq__gt=entry.seq, kind=PostEntry.POST_CORRECTED)
        if corrections.filter(data__corrects=entry.seq).exists():
            quoted = f"“{entry.data['text']}”"
            _rewrite(entry, f"{entry.text.removesuffix(quoted)}“{UNSAID}”", entry.data | {"text": UNSAID})
            _rewrite(instance, f"{instance.text.removesuffix(quoted)}“{UNSAID}”", instance.data)


def _reword_undone(campaign_id: int, note_ids: set[int]) -> None:
    """An undone post has no row any more, but its entry and its undo still say who spoke."""
    history = Entry.objects.filter(campaign=campaign_id)
    for entry in history.filter(undone=True, kind=SceneEntry.NARRATION, data__has_key="speaker"):
        key = f"post:{entry.data.get('post')}"
        made = next((change["after"] for change in entry.changes if change["row"] == key), None)
        if not made or made.get("note") not in note_ids:
            continue
        before = entry.text
        _reword(entry, Post(id=entry.data["post"], **(made | {"text": entry.data["text"]})))
        for undo in history.filter(kind=TableEntry.UNDO, seq__gt=entry.seq, text__endswith=before):
            if entry.seq in undo.data.get("undoes", ()):
                _rewrite(undo, undo.text.removesuffix(before) + entry.text, undo.data)
