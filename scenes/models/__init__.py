from scenes.models.challenges import Challenge, ChallengeStatus, Clock, ClockKind
from scenes.models.drafts import Draft
from scenes.models.posts import Post
from scenes.models.rolls import Offer, Planning, Roll, RollStatus, SavedStrategy
from scenes.models.scene import InScene, PageRole, Part, Scene, ScenePage, SceneStatus
from scenes.models.showings import Showing
from scenes.models.sources import Circumstance, Use

__all__ = [
    "Challenge",
    "ChallengeStatus",
    "Circumstance",
    "Clock",
    "ClockKind",
    "Draft",
    "InScene",
    "Offer",
    "PageRole",
    "Part",
    "Planning",
    "Post",
    "Roll",
    "RollStatus",
    "SavedStrategy",
    "Scene",
    "ScenePage",
    "SceneStatus",
    "Showing",
    "Use",
]
