from heroes.models.boons import Boon
from heroes.models.condition import Disadvantage, FavorLine, Recovery, RecoveryKind
from heroes.models.edges import Edge, Serves
from heroes.models.hero import Belonging, Hero, HeroStatus
from heroes.models.props import Prop, Usable

__all__ = [
    "Belonging",
    "Boon",
    "Disadvantage",
    "Edge",
    "FavorLine",
    "Hero",
    "HeroStatus",
    "Prop",
    "Recovery",
    "RecoveryKind",
    "Serves",
    "Usable",
]
