"""Every key that an entry's `data` may have. Import renumbers the ids that are marked here, and no others."""

from typing import Annotated, TypedDict

from campaign.models import IdOf
from frameworks.shapes import CharacterId, CheckId, Result, SceneModifierId
from scenes.shapes import Card, ChallengeId, CircumstanceId, EdgeId, PropId, RollId


class EntryData(TypedDict, total=False):
    # What the entry is about.
    call: Annotated[int, IdOf("herocall")]
    challenge: ChallengeId
    character: CharacterId | None
    check: CheckId
    circumstance: CircumstanceId
    clock: Annotated[int, IdOf("clock")]
    date: Annotated[int, IdOf("gamedate")]
    edge: EdgeId
    fact: Annotated[int, IdOf("fact")]
    note: Annotated[int, IdOf("note")]
    pin: Annotated[int, IdOf("pin")]
    post: Annotated[int, IdOf("post")]
    playsession: Annotated[int, IdOf("playsession")]
    prop: PropId
    roll: RollId
    scenemodifier: SceneModifierId
    secret: Annotated[int, IdOf("secret")]
    showing: Annotated[int, IdOf("showing")]

    # Dice, as they then stood.
    card: Card
    result: Result
    revealed: bool

    # It is a change that players are trusted to make, and that the GM is shown.
    claim: bool

    # A narration or flashback.
    text: str

    # A post: who speaks, to whom it is whispered and their names, and whether its text has been corrected.
    speaker: str
    to: list[Annotated[int, IdOf("member")]]
    listeners: str
    corrected: bool

    # Whose Hero is called on.
    player: Annotated[int, IdOf("member")]

    # A date, as it then stood, and an answer to it.
    starts_at: str
    place: str
    answer: str

    # A Fact, as it then stood.
    statement: str
    price: str
    uses: int

    # The numbers of other entries, which an import keeps.
    undoes: list[int]
    hides: list[int]
    hides_from: list[tuple[int, Annotated[int, IdOf("member")]]]
    mends: int
    corrects: int

    # How many entries that are never shown follow it, and hold its changes.
    parts: int
