"""What play has made of a page: the scenes where it appeared, and the rolls made against it."""

from django.db.models import Prefetch, Q, QuerySet

from campaign.access import visible_row
from campaign.models import Member
from scenes.models import Challenge, Post, Roll, Scene, ScenePage
from wiki.models import Note


def _challenges_from(member: Member, note: Note) -> QuerySet[Challenge]:
    made = Challenge.seen_by(member, even_gone=True).filter(note=note)
    return made if member.is_gm else made.filter(note_hidden=False)


def rolls_against(member: Member, note: Note) -> QuerySet[Roll]:
    # By their ids, or SQLite would walk through every roll of the campaign.
    rolls = Roll.objects.filter(challenge__in=_challenges_from(member, note)).values("id")
    return Roll.seen_by(member).filter(pk__in=rolls)


def scenes_with(member: Member, note: Note) -> QuerySet[Scene]:
    """Each has as its `pages` and `challenges` only those that are this page."""
    links = ScenePage.seen_by(member).filter(note=note)
    # A challenge that was taken off the board still counts, if anyone rolled against it.
    rolled_against = Q(pk__in=rolls_against(member, note).values("challenge"))
    challenges = _challenges_from(member, note).filter(Q(gone=False) | rolled_against)
    ids = {*links.values_list("scene", flat=True), *challenges.values_list("scene", flat=True)}
    ids.update(Post.spoken_by(member, note.id).exclude(scene=None).values_list("scene", flat=True))
    scenes = Scene.seen_by(member).filter(pk__in=ids).only("title", "status", "started")
    loaders = [
        Prefetch("scenepage_rows", links, to_attr="pages"),
        Prefetch("challenge_rows", challenges, to_attr="challenges"),
    ]
    return scenes.prefetch_related(*loaders)


def list_appearances(member: Member, note_id: int) -> QuerySet[Scene]:
    """List the scenes that name a page, had a challenge made from it, or heard it speak."""
    return scenes_with(member, visible_row(member, Note, note_id))


def list_rolls_against(member: Member, note_id: int) -> QuerySet[Roll]:
    """List the rolls against the challenges that were made from a page."""
    return rolls_against(member, visible_row(member, Note, note_id))
