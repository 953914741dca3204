from django.db.models import Max, QuerySet

from campaign.models import Member
from frameworks.models import Character
from scenes.models import Scene, SceneStatus


def list_characters(member: Member) -> QuerySet[Character]:
    """List the campaign's characters, oldest first."""
    return Character.seen_by(member).select_related("owner")


def running_scenes(member: Member) -> QuerySet[Scene]:
    """The one that started last comes first."""
    return Scene.seen_by(member).filter(status=SceneStatus.RUNNING).order_by("-started")


def latest_start(member: Member) -> int:
    """The number of the entry that last started a scene, for `Character.has_guard`."""
    return Scene.seen_by(member).aggregate(latest=Max("started"))["latest"] or 0
