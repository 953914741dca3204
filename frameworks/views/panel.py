"""The check panel. Its fields are the check route's own, and each change asks for it again.

It is always drawn with nothing picked, and the page keeps the picks. So a slow reply cannot bring one back.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import groupby

from django.http import QueryDict

from campaign.models import Member
from campaign.recording.recorder import Rehearsal
from campaign.web.problems import REFUSALS, describe
from frameworks.api.checks import MOST_ROWS, CheckIn
from frameworks.models import Character, Check
from frameworks.queries import list_characters, running_scenes
from frameworks.results import preview_of
from frameworks.services.planning import Side, has_guard, load_sides, placed_on
from frameworks.shapes import Preview, Result
from rulebook.check_terms import MARKERS, MODIFIERS, RANGE_BANDS, Privilege, StandardModifier
from rulebook.checks import refuse_furious
from rulebook.refusal import Refusal
from scenes.models import Scene

OPPONENT = "opponent"
LONGEST_FIELD_NAME = 40
USUAL_OPPONENT = {"name": "", "value": 8}


@dataclass
class Panel:
    member: Member
    scene: Scene | None
    # None for an opponent.
    character: Character | None
    picks: QueryDict
    preview: Preview | None = None
    advice: str = ""
    claims: list[dict[str, object]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.act = Rehearsal(self.member)
        self.placed = placed_on(self.act, self.scene, self.character)
        self.rivals = [each for each in self._rivals() if each != self.character]
        # Opened as a contest, its list of rivals starts at the first one.
        first = str(self.rivals[0].id) if self.rivals else OPPONENT
        rival = self.picks.get("rival", first if self.picks.get("contest") else "")
        self.rival = next((each for each in self.rivals if str(each.id) == rival), None)
        self.contest = self.member.is_gm and bool(self.rival or rival == OPPONENT)
        self.last = self._last_check()
        # A fight has many checks for one opponent.
        self.opponent = self.last or USUAL_OPPONENT
        self.claimed = [each for each in Privilege if each in self.picks.getlist("privileges")]
        self.furious = not self.contest and any(each.furious for each in self.claimed)
        side = self._weigh()
        self.claims = [
            {"privilege": each, "claimed": each in self.claimed, "reason": self._why_not(side, each)}
            for each in Privilege
        ]

    @property
    def who(self) -> str:
        return str(self.character.id) if self.character else OPPONENT

    @property
    def split_party(self) -> bool:
        return running_scenes(self.member).count() > 1

    @property
    def standing(self) -> list[dict[str, object]]:
        """What applies by itself, and the field with which the referee waives it."""
        waivers = {row.modifier for row in self.placed if row.waived}
        sheet = [
            {
                "name": key.title(),
                "kind": "penalty",
                "field": "waived",
                "value": key,
                "waived": key in waivers,
            }
            for key in (self.character.conditions if self.character else ())
        ]
        return sheet + [
            {"name": row.name, "kind": row.kind, "field": "waived_placed", "value": row.id}
            | {"waived": row.modifier in waivers}
            for row in self.placed
            if not row.waived
        ]

    @property
    def groups(self) -> list[tuple[str, list[StandardModifier]]]:
        """Close and Short come from the weapon's range, and a character's conditions from the sheet."""
        automatic = (*MARKERS.values(), "burdened") if self.character else ()
        return modifier_groups({*RANGE_BANDS, *automatic})

    @property
    def custom_rows(self) -> range:
        return range(self._rows("custom", "name"))

    @property
    def part_rows(self) -> range:
        return range(1 if Privilege.CHARGE in self.claimed else self._rows("parts", "score"))

    def _rows(self, name: str, needed: str) -> int:
        """Up to the last one in use, and a blank one."""
        used = [row for row in range(MOST_ROWS - 1) if self.picks.get(f"{name}[{row}]{needed}")]
        return max(used, default=-1) + 2

    def _rivals(self) -> list[Character]:
        return list(list_characters(self.member).filter(retired=False)) if self.member.is_gm else []

    def _last_check(self) -> Result | None:
        checks = Check.seen_by(self.member).filter(scene=self.scene, character=self.character)
        return checks.values_list("result", flat=True).last() if self.scene else None

    def _body(self) -> QueryDict:
        body = QueryDict(mutable=True)
        for name, values in self.picks.lists():
            # Dice that are half typed are no fault yet, and neither are fields that are about to go.
            stale = (name.startswith("parts") and not self.furious) or (
                name.startswith("against") and not self.contest
            )
            if any(values) and not stale and not name.endswith("faces") and len(name) <= LONGEST_FIELD_NAME:
                body.setlist(name, values)
        if self.character:
            body["character"] = self.who
        else:
            body.setdefault("value", str(self.opponent["value"]))
        if self.rival:
            body["against.character"] = str(self.rival.id)
        elif self.contest:
            body.pop("against.character", None)
            body.setdefault("against.value", str(USUAL_OPPONENT["value"]))
        return body

    def _weigh(self) -> Side | None:
        """Set the preview, or the advice. Gives the side, if its modifiers can be weighed."""
        body, side = self._body(), None
        if self.character and "score" not in body:
            self.advice = "Pick a score to see the chance."
        elif self.rival and "against.score" not in body:
            self.advice = f"Pick {self.rival.name}'s score."
        elif "range.keyword" in body and "range.areas" not in body:
            self.advice = "How many areas away is the target?"
        else:
            try:
                sent = CheckIn(data=body)
                sent.is_valid(raise_exception=True)
                sides = load_sides(self.act, self.scene, sent.validated_data)
                sides[0].plans([])
                side = sides[0]
                self.preview = preview_of(sides)
            except REFUSALS as refusal:
                self.advice = describe(refusal)[1]["detail"]
        return side

    def _why_not(self, side: Side | None, privilege: Privilege) -> str:
        if side:
            return side.why_not(privilege)
        guard = has_guard(self.member, self.scene, self.character)
        try:
            refuse_furious(dict.fromkeys([*self.claimed, privilege]), guard=guard)
        except Refusal as refusal:
            return refusal.detail
        return ""


def modifier_groups(without: Collection[str] = ()) -> list[tuple[str, list[StandardModifier]]]:
    shown = (modifier for modifier in MODIFIERS.values() if modifier.key not in without)
    return [(group, list(held)) for group, held in groupby(shown, lambda modifier: modifier.group)]


def scene_for(member: Member, wanted: str) -> Scene | None:
    """That scene if it is still running, or else the latest that is."""
    running = list(running_scenes(member))
    return next((scene for scene in running if str(scene.id) == wanted), running[0] if running else None)
