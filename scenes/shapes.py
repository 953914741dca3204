"""The JSON of a roll: what a player asks for, and the card that the dice leave.

These are ordinary dicts when the program runs, so they are stored, sent and drawn as they are.
The serializers in `scenes.api` check each request on its way in, and mypy checks the code from there on.
Cards and Strategies are stored and exported: a key that is added later must be `NotRequired`.
"""

from typing import Annotated, Literal, NotRequired, TypedDict

from campaign.models.fields import IdOf

BoonId = Annotated[int, IdOf("boon")]
ChallengeId = Annotated[int, IdOf("challenge")]
CircumstanceId = Annotated[int, IdOf("circumstance")]
EdgeId = Annotated[int, IdOf("edge")]
HeroId = Annotated[int, IdOf("hero")]
PropId = Annotated[int, IdOf("prop")]
RollId = Annotated[int, IdOf("roll")]


# What a player asks for. A key that was not sent is missing.

SourceKind = Literal["boon", "prop", "circumstance"]


class Slot(TypedDict, total=False):
    """The source on one attribute. Exactly one of the first three keys is there."""

    boon: BoonId
    prop: PropId
    circumstance: CircumstanceId
    # Who brings a Circumstance. By default, the roller.
    hero: HeroId
    # Equal help: a helper's Boon of the same tier, for one more level.
    backed_by: BoonId


# By attribute. An attribute with no source is left out. This is also `SavedStrategy.strategy`.
Strategy = dict[str, Slot]
# Real dice, by attribute or "pain". The server rolls any pool that is left out.
Faces = dict[str, list[int]]
# How many of a roll's Consequences each Hero takes.
Shares = dict[HeroId, int]


class EdgeOptions(TypedDict, total=False):
    """What some blueprints need to be told. `scenes.api.fields.EdgeInRoll` says which."""

    dice: int
    trades: dict[str, int]
    favor: int
    attribute: str
    to: HeroId
    waive: bool


class EdgeRequest(EdgeOptions):
    edge: EdgeId


class AttemptRequest(TypedDict, total=False):
    """What to roll. It decides the dice, the odds and the cost."""

    intent: str
    kind: str
    strategy: Strategy
    helpers: list[HeroId]
    # What it is against: one of these three.
    challenge: ChallengeId | None
    pain: int | None
    difficulty: int | None
    scale: str
    risk: str
    # Whether that scale and risk replace the challenge's.
    own_terms: bool
    # For a Maneuver or Assess: the Circumstance's name, and whether 1 Favor is paid in place of an action.
    creates: str
    with_favor: bool
    # For a recovery roll.
    harm: str
    edges: list[EdgeRequest]
    spare_levels: dict[str, int]
    disadvantage_order: list[str]
    hidden: bool


class OwnTerms(TypedDict, total=False):
    scale: str
    risk: str


class DraftBody(AttemptRequest, total=False):
    """`Draft.body`: as much of an attempt as has been chosen so far."""

    # What the Hero last rolled against, which is the default for their next roll.
    last_challenge: ChallengeId | None
    # A draft holds a Pain Pool or a difficulty. These are for going back to the one that was set aside.
    last_pain: int
    last_difficulty: int
    # For this roll alone, so they are kept apart from the `scale` and `risk` that the GM called.
    own: OwnTerms
    # The challenge that they were chosen for. They lapse if the draft passes on to another.
    own_challenge: ChallengeId | None
    # The Intent that came with a saved Strategy. The next one may replace it, as nobody typed it.
    loaded_intent: str
    # The slot that the player chose for their next source. Blank for the first that is empty.
    aim: str
    # The draft's round that was last rolled, which tells a repeated Roll from a late one.
    rolled_round: int


class Revision(AttemptRequest, total=False):
    """One change to a draft, as `revise_draft` takes it."""

    round: int
    add: list[Slot]
    drop: list[Slot]
    pick: Slot
    back: bool
    attribute: str
    aim: str
    arrange: bool
    ask: bool
    clear: bool


class Landing(TypedDict, total=False):
    """How to land dice: those of a roll, or those that a re-roll, an Edge or a spare level adds."""

    faces: Faces
    # The harm to push for, where the Favor runs out.
    push: str
    settle_if_decided: bool


class FirstLanding(Landing, total=False):
    max_favor: int
    settle: bool


class DraftRoll(FirstLanding, total=False):
    """What goes with the Roll button, as `roll_draft` takes it."""

    seen: str
    intent: str
    creates: str


class RollRequest(AttemptRequest, FirstLanding):
    """The body of a roll, or of its preview."""


class EdgeAfterDice(EdgeOptions, Landing):
    """The body of an Edge that is used on an open roll."""


class Parting(TypedDict, total=False):
    """`Part.left_with`: the columns of a Hero that leaving the scene cleared, as they were."""

    stress: int
    blood: int
    taken_out: bool
    chose_taken_out: bool
    had_harm_favor: bool
    had_edge_recovery: bool
    ignores_wounds: bool
    ignores_trauma: bool
    banked_reroll: bool
    restricted_favor: int
    momentum: int
    momentum_challenge: ChallengeId | None
    spare_levels: int
    spare_challenge: ChallengeId | None


# The card. It keeps names and tiers as they were, so it reads the same after its rows have changed.


class UsedSource(TypedDict):
    """A hidden Circumstance has neither its name nor its id here."""

    name: str
    tier: int
    hero: HeroId
    boon: NotRequired[BoonId]
    prop: NotRequired[PropId]
    circumstance: NotRequired[CircumstanceId]
    # Equal help: the Boon that backed it, that Boon's name, and the helper who lent it.
    backed_by: NotRequired[BoonId]
    backer_name: NotRequired[str]
    backer_hero: NotRequired[HeroId]


class UsedEdge(TypedDict):
    edge: EdgeId
    name: str
    # None for a custom Edge.
    blueprint: int | None
    # The Hero whom it served.
    hero: HeroId


class LandedPool(TypedDict):
    die: int
    level: int
    faces: list[int]
    # What the pool scores, and the place of that die in `faces`. None if the Hero was taken out.
    kept: int | None
    kept_at: int | None
    bonus: int
    floored: bool


class CardStory(TypedDict):
    """Who tried what, with what, and what the table has done about it since."""

    status: str
    hero: HeroId
    hero_name: str
    helper_names: list[str]
    intent: str
    challenge_name: str
    # Its scale or risk is not the challenge's.
    own_terms: NotRequired[bool]
    creates: str
    with_favor: bool
    harm: str
    # By attribute.
    strategy: dict[str, UsedSource]
    edges: list[UsedEdge]
    spare_levels: int
    # By outcome, as they stood before the dice.
    odds: dict[str, float]
    favor_spent: int
    # Whether any of its dice were real ones, typed in.
    typed: bool
    rerolled: bool
    notes: list[str]
    narration: str


class CardDice(TypedDict):
    """A `rulebook.Throw`, as JSON."""

    kind: str
    # By attribute.
    pools: dict[str, LandedPool]
    pain: int | None
    pain_faces: list[int]
    pain_cut: int
    difficulty: int | None
    scale: str
    risk: str
    critical_margin: int
    disadvantage: int


class CardResult(TypedDict):
    """What the dice come to. The first three are None if the Hero was taken out, as no dice landed."""

    total: int | None
    against: int | None
    margin: int | None
    outcome: str
    effect: int
    at_a_cost: bool
    consequences: int
    dominant: list[str]
    # Of what a Maneuver or Assess creates. 0 for nothing.
    tier: int


class Card(CardStory, CardDice, CardResult):
    """`Roll.card`."""


class RollEntryData(TypedDict):
    """`Entry.data` for a roll and for each later step of it, with the card as that step left it."""

    roll: RollId
    card: Card
