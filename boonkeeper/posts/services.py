"""Posting, whispering, and putting a post right."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from boonkeeper.posts.kinds import PostEntry
from boonkeeper.posts.sheets import named_sheet
from boonkeeper.posts.wording import worded
from campaign.errors import BadInput, Forbidden
from campaign.models import Entry, Member
from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.models import Hero
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import listed
from scenes.kinds import SceneEntry
from scenes.models import Post, Scene
from wiki.models import Note


class Manner(TypedDict, total=False):
    """Who speaks, and to whom."""

    to: Sequence[int]
    hero: int | None
    character: int | None
    note: int | None
    mask: str


@action()
def narrate(act: Action, scene_id: int, *, text: str, **manner: Unpack[Manner]) -> Entry:
    """Add narration to a scene's history, without a roll."""
    return _post(act, act.get(Scene, scene_id), text, manner)


@action()
def post_between_scenes(act: Action, *, text: str, **manner: Unpack[Manner]) -> Entry:
    """Post outside any scene. It starts no play session."""
    return _post(act, None, text, manner)


def _post(act: Action, scene: Scene | None, text: str, manner: Manner) -> Entry:
    listeners = _listeners(act.member, manner.get("to"))
    unstarted = scene is not None and scene.is_prepared
    if listeners and unstarted:
        raise Refusal(RefusalCode.SCENE_NOT_RUNNING, "That scene has not started, so nobody would hear it.")
    post = Post(author=act.member, scene=scene, entry=act.seq, text=text)
    post.to, post.hidden = [each.id for each in listeners], bool(listeners) or unstarted
    _give_voice(post, act.member, manner)
    sentence, data = worded(act.add(post), act.member.name, listed(each.name for each in listeners))
    return act.log(
        SceneEntry.NARRATION,
        sentence,
        scene=post.scene_id,
        heroes=[post.hero] if post.hero else [],
        data=data,
        hidden=post.hidden,
        audience=post.audience,
    )


def _listeners(author: Member, to: Sequence[int] | None) -> list[Member]:
    """They are not relied on, or a listener's own undo could be refused for a whisper's sake."""
    if to is None:
        return []
    members = Member.list_for(author, pk__in=to)
    if len(members) < len(set(to)):
        raise BadInput("to", "There is no such member in this campaign.")
    if listeners := [member for member in members if member.id != author.id]:
        return listeners
    raise BadInput("to", "A whisper needs someone else to hear it. Leave “to” out to tell the whole table.")


def _give_voice(post: Post, author: Member, manner: Manner) -> None:
    note, mask = manner.get("note"), manner.get("mask", "")
    if note or mask:
        require_gm(author, "speak as someone else")
    sheet = named_sheet(author, manner.get("hero"), manner.get("character"))
    if sheet and (note or mask):
        raise BadInput("note" if note else "mask", f"A post has one speaker, and this one has {sheet.name}.")
    if note and not Note.seen_by(author).filter(pk=note).exists():
        raise BadInput("note", "There is no such page in this campaign.")
    if sheet is None:
        post.note, post.name, post.note_hidden = note, mask, bool(note and mask)
        return
    if not author.acts_for(sheet.owner_id):
        raise Forbidden(f"Only {sheet.name}'s player or the {author.campaign.gm_title} can speak as them.")
    post.name = sheet.name
    if isinstance(sheet, Hero):
        post.hero = sheet.id
    else:
        post.character = sheet.id


@action()
def correct_post(act: Action, post_id: int, *, text: str, version: int | None = None) -> Post:
    """Correct the text of your own post. Its entry in the history then has the new text."""
    post = act.get(Post, post_id)
    if post.author_id != act.member.id:
        raise Forbidden("Only its author can correct a post.")
    if edit(act, post, {"text": text}, version):
        post.corrected = True
        # It quotes nothing, so that no text outlives its correction.
        act.log(
            PostEntry.POST_CORRECTED,
            f"{act.member.name} corrects a post.",
            scene=post.scene_id,
            data={"post": post.id, "corrects": post.entry},
            hidden=post.hidden,
            audience=post.audience,
        )
    return post


@action(gm=True)
def unmask_post(act: Action, post_id: int) -> Post:
    """Let a post's readers know which page spoke, in it and in their other posts under that mask.

    A hidden page stays hidden, and is named once it is revealed.
    """
    post = act.get(Post, post_id)
    if not post.note_hidden:
        raise Refusal(RefusalCode.NOT_HIDDEN, "No page is behind a mask in that post.")
    alike = {"note": post.note, "name": post.name, "hidden": post.hidden, "to": post.to}
    for each in act.rows(Post.list_for(act.member, **alike)):
        each.note_hidden = False
    act.log(
        PostEntry.POST_UNMASKED,
        f"“{post.name}” is unmasked.",
        data={"post": post.id},
        hidden=post.hidden,
        audience=post.audience,
    )
    return post
