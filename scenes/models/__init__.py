from scenes.models.challenges import Challenge, ChallengeStatus, Clock, ClockKind
from scenes.models.drafts import Draft
from scenes.models.rolls import Offer, Planning, Roll, RollStatus, SavedStrategy
from scenes.models.scene import InScene, Part, Scene, SceneStatus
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
    "Part",
    "Planning",
    "Roll",
    "RollStatus",
    "SavedStrategy",
    "Scene",
    "SceneStatus",
    "Use",
]
