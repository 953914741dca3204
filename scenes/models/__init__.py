from scenes.models.challenges import Challenge, ChallengeStatus, Clock, ClockKind
from scenes.models.scene import InScene, Part, Scene, SceneStatus
from scenes.models.sources import Circumstance, Use

__all__ = [
    "Challenge",
    "ChallengeStatus",
    "Circumstance",
    "Clock",
    "ClockKind",
    "InScene",
    "Part",
    "Scene",
    "SceneStatus",
    "Use",
]
