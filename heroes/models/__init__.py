from heroes.models.boons import Boon, Reserve, XpLine
from heroes.models.condition import Disadvantage, FavorLine, Recovery, RecoveryKind
from heroes.models.edge_design import EdgeDesign, Serves
from heroes.models.edges import Edge
from heroes.models.grants import Grant, GrantKind
from heroes.models.hero import PROMPTS, Belonging, Hero, HeroStatus, OnSheet, Purchase
from heroes.models.props import Kit, Prop, Usable
from heroes.models.pursuits import ACTIVE_QUESTS, Path, Quest, QuestStatus, open_quests, quests_at_cap

__all__ = [
    "ACTIVE_QUESTS",
    "PROMPTS",
    "Belonging",
    "Boon",
    "Disadvantage",
    "Edge",
    "EdgeDesign",
    "FavorLine",
    "Grant",
    "GrantKind",
    "Hero",
    "HeroStatus",
    "Kit",
    "OnSheet",
    "Path",
    "Prop",
    "Purchase",
    "Quest",
    "QuestStatus",
    "Recovery",
    "RecoveryKind",
    "Reserve",
    "Serves",
    "Usable",
    "XpLine",
    "open_quests",
    "quests_at_cap",
]
