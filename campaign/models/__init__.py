from campaign.models.campaign import Boundary, BoundaryKind, Campaign, Member, Role, System
from campaign.models.fields import GameText, IdOf, Json, Ref, Refs, RowKey, RowKeys, choices
from campaign.models.history import PART, Change, Entry, Read, UndoRight
from campaign.models.invites import Invite
from campaign.models.jobs import Job
from campaign.models.pictures import Picture
from campaign.models.rows import GameRow, Recorded, Versioned, Viewer
from campaign.models.secrets import Concealable
from campaign.models.sessions import DraftedLine, PlaySession
from campaign.models.tokens import Receipt, Token

__all__ = [
    "PART",
    "Boundary",
    "BoundaryKind",
    "Campaign",
    "Change",
    "Concealable",
    "DraftedLine",
    "Entry",
    "GameRow",
    "GameText",
    "IdOf",
    "Invite",
    "Job",
    "Json",
    "Member",
    "Picture",
    "PlaySession",
    "Read",
    "Receipt",
    "Recorded",
    "Ref",
    "Refs",
    "Role",
    "RowKey",
    "RowKeys",
    "System",
    "Token",
    "UndoRight",
    "Versioned",
    "Viewer",
    "choices",
]
