from django.db.models import Max, QuerySet

from campaign.models import Member
from frameworks.models import Character, Check
from scenes.models import Scene, SceneStatus


def list_characters(member: Member) -> QuerySet[Character]:
    """List the campaign's characters, oldest first."""
    return Character.seen_by(member).select_related("owner")


def running_scenes(member: Member) -> QuerySet[Scene]:
    """The one that started last comes first."""
    return Scene.seen_by(member).filter(status=SceneStatus.RUNNING).order_by("-started")


def scene_in_view(
    member: Member, running: list[Scene], wanted: str, character: Character | None
) -> Scene | None:
    """Which of the `running` scenes a screen shows and rolls in.

    The one whose id is `wanted`; or else where the character last checked; or else the one that started
    first, so that nobody is moved when the party splits.
    """
    if asked := next((scene for scene in running if str(scene.id) == wanted), None):
        return asked
    if character and len(running) > 1:
        checks = Check.seen_by(member).filter(character=character, scene__in=running)
        if last := checks.values_list("scene", flat=True).last():
            return next(scene for scene in running if scene.id == last)
    return min(running, key=lambda scene: scene.started or 0, default=None)


def latest_start(member: Member) -> int:
    """The number of the entry that last started a scene, for `Character.has_guard`."""
    return Scene.seen_by(member).aggregate(latest=Max("started"))["latest"] or 0
