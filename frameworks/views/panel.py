"""The check panel. It is always drawn with nothing picked, and the page keeps the picks.

So a slow reply cannot bring a pick back, and a check leaves nothing on the server until it is rolled.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.http import QueryDict

from campaign.access import visible_row
from campaign.errors import Forbidden
from campaign.models import Member
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Rehearsal
from campaign.web.problems import REFUSALS, describe
from frameworks.api.checks import MOST_ROWS
from frameworks.models import Character, Check, SceneModifier
from frameworks.queries import list_characters, running_scenes, scene_in_view
from frameworks.results import preview_of
from frameworks.services.planning import Side, has_guard, load_sides, placed_on
from frameworks.shapes import Preview
from frameworks.views.picks import OPPONENT, SAME_SCORE, claimed_in, request_of
from rulebook.check_terms import MARKERS, MODIFIERS, RANGE_BANDS, Privilege, StandardModifier, Sway
from rulebook.checks import refuse_furious
from rulebook.refusal import Refusal
from scenes.models import Scene


@dataclass(frozen=True)
class Opponent:
    name: str = ""
    value: int = 8


@dataclass(frozen=True)
class StandingModifier:
    """One that applies by itself. The referee waives it for one check by sending `value` in `field`."""

    name: str
    kind: str
    field: str
    value: str | int
    waived_in_scene: bool


@dataclass(frozen=True)
class Claim:
    privilege: Privilege
    # Why it cannot be claimed. Blank if it can be, or if it has been and so may be taken back.
    closed: str


class Panel:
    same_score = SAME_SCORE
    usual_opponent = Opponent()

    def __init__(
        self, member: Member, scene: Scene | None, character: Character | None, picks: QueryDict
    ) -> None:
        """Without a character, it is the referee's panel for an opponent."""
        self.member, self.scene, self.character, self.picks = member, scene, character, picks
        self.act = Rehearsal(member)
        self.preview: Preview | None = None
        # What stands in the way of rolling, if anything.
        self.advice = ""
        # Roll was pressed all the same.
        self.refused = False
        self._side: Side | None = None
        self._weigh()

    @classmethod
    def asked_for(cls, member: Member, picks: QueryDict) -> "Panel":
        character = roller_in(member, picks)
        scene = scene_in_view(member, list(running_scenes(member)), picks.get("scene", ""), character)
        return cls(member, scene, character, picks)

    @property
    def who(self) -> str:
        return str(self.character.id) if self.character else OPPONENT

    @cached_property
    def opponent(self) -> Opponent:
        """The scene's last, as a fight has many checks for one opponent."""
        checks = Check.seen_by(self.member).filter(scene=self.scene, character=None)
        last = checks.values_list("result", flat=True).last() if self.scene else None
        return Opponent(last["name"], last["value"]) if last else self.usual_opponent

    @cached_property
    def rivals(self) -> list[Character]:
        return [each for each in list_characters(self.member).filter(retired=False) if each != self.character]

    @cached_property
    def standing(self) -> list[StandingModifier]:
        placed = placed_on(self.act, self.scene, self.character)
        waivers = {row.modifier for row in placed if row.waived}
        from_sheet = [
            StandingModifier(self._standard_name(key), Sway.PENALTY, "waived", key, key in waivers)
            for key in (self.character.conditions if self.character else ())
        ]
        from_scene = [
            StandingModifier(
                self._standard_name(row.modifier) or row.name,
                row.kind,
                "waived_placed",
                row.id,
                row.modifier in waivers,
            )
            for row in placed
            if not row.waived
        ]
        return from_sheet + from_scene

    @cached_property
    def on_everyone(self) -> list[SceneModifier]:
        """The scene's modifiers that reach a contest's other side, whoever that is."""
        return [row for row in placed_on(self.act, self.scene, None) if not row.waived]

    @cached_property
    def modifiers(self) -> list[StandardModifier]:
        """Close and Short come from the weapon's range, and a character's conditions from the sheet."""
        automatic = {*RANGE_BANDS, *MARKERS.values(), "burdened"} if self.character else set(RANGE_BANDS)
        offered = [modifier for modifier in MODIFIERS.values() if modifier.key not in automatic]
        return sorted(offered, key=lambda modifier: modifier.kind != Sway.BONUS)

    @cached_property
    def claims(self) -> list[Claim]:
        claimed = claimed_in(self.picks)
        return [Claim(each, "" if each in claimed else self._why_not(each)) for each in Privilege]

    @property
    def why_closed(self) -> str:
        return next((claim.closed for claim in self.claims if claim.closed), "")

    @property
    def custom_rows(self) -> range:
        return self._rows("custom", "name")

    @property
    def part_rows(self) -> range:
        return self._rows("parts", "score")

    def _rows(self, name: str, needed: str) -> range:
        """Those in use and two more. The page shows a row once the one before it is used, with no wait."""
        used = [row for row in range(MOST_ROWS) if self.picks.get(f"{name}[{row}]{needed}")]
        return range(min(max(used, default=0) + 3, MOST_ROWS))

    def _standard_name(self, key: str) -> str:
        if key == "burdened" and self.character and self.character.movement:
            return f"Burdened, on {self.character.movement}"
        return key.title()

    def _weigh(self) -> None:
        """Set the preview and the advice. Half-typed dice get advice, and do not take the odds away."""
        try:
            request = request_of(self.picks, self.character, with_dice=False)
            sides = load_sides(self.act, self.scene, request)
            sides[0].plans([])
            self._side = sides[0]
            self.preview = preview_of(sides)
            if any(name.endswith("faces") and typed for name, typed in self.picks.items()):
                self._check_dice()
        except REFUSALS as refusal:
            self.advice = describe(refusal)[1]["detail"]

    def _check_dice(self) -> None:
        for side in load_sides(self.act, self.scene, request_of(self.picks, self.character)):
            for attempt, plan in side.planned():
                if attempt.faces:
                    plan.margin(attempt.faces)

    @cached_property
    def _guard(self) -> bool:
        return has_guard(self.member, self.scene, self.character)

    def _why_not(self, privilege: Privilege) -> str:
        if self._side:
            return self._side.why_not(privilege)
        try:
            refuse_furious([*claimed_in(self.picks), privilege], guard=self._guard)
        except Refusal as refusal:
            return refusal.detail
        return ""


def roller_in(member: Member, picks: QueryDict) -> Character | None:
    """The character whose id is `who`. Without one, the referee checks for an opponent."""
    who = picks.get("who", "")
    if not who.isdecimal():
        require_gm(member, "make a check for an opponent")
        return None
    character = visible_row(member, Character, int(who[:18]))
    if not member.acts_for(character.owner_id):
        raise Forbidden(f"Only {character.name}'s player or the referee can check for them.")
    return character


def modifier_groups() -> list[tuple[str, list[StandardModifier]]]:
    return [
        (group, list(held)) for group, held in groupby(MODIFIERS.values(), lambda modifier: modifier.group)
    ]
