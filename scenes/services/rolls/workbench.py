"""A draft as it stands now: what of it still makes sense, its plan, and what else could go into it."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property

from campaign.errors import Problem
from campaign.models import Member
from campaign.recording.recorder import Game, Rehearsal
from heroes.models import Boon, Edge, Hero, HeroStatus, Prop, Recovery
from rulebook.edges import prepare_throw
from rulebook.refusal import Refusal
from rulebook.terms import ATTRIBUTES, RollKind
from scenes.models import Challenge, ChallengeStatus, Circumstance, Draft, Offer, Scene
from scenes.services.rolls.attempt import Attempt
from scenes.services.rolls.edges import claim_edge
from scenes.services.rolls.planning import Plan, bring, plan_roll
from scenes.services.rolls.rolling import needs_approval
from scenes.services.rolls.settling import settle_open_rolls
from scenes.services.rolls.sources import Brought, SourceRow, Supply, slot_key, unbacked
from scenes.shapes import AttemptRequest, EdgeRequest, OwnTerms, Slot, Strategy

# Until the GM calls something else.
USUAL_PAIN = 5
# The cached properties of a workbench that follow from its Strategy.
_FROM_THE_STRATEGY = (
    "strategy",
    "slots",
    "_attempt_without_edges",
    "_plan_without_edges",
    "usable_edges",
    "attempt",
    "_plan_or_problem",
)


class Workbench:
    """Looks at a draft with its author's eyes, and changes nothing."""

    def __init__(self, author: Member, hero: Hero, draft: Draft | None, scene: Scene | None = None) -> None:
        """`scene` saves a query, where the caller has the Hero's at hand."""
        self.act = act = Rehearsal(author)
        if scene:
            act.rely(copy(scene))
        # A copy, as open rolls are played through on it.
        self.hero = act.rely(copy(hero))
        self.draft = draft or Draft(campaign=author.campaign, author=author, hero=hero)
        self.body = self.draft.body
        self.scene = act.follow(Scene, hero.scene) if hero.scene else None
        self.supply = Supply(act, self.scene)
        self.team = [self.hero, *self._helpers()]
        settle_open_rolls(act, self.team)

    def _here(self, model: type[Game], **wanted: object) -> list[Game]:
        return self.act.load(model, scene=self.scene.id, gone=False, **wanted) if self.scene else []

    @cached_property
    def offers(self) -> list[Offer]:
        """Every standing offer in the scene. Between scenes, those to help with the Hero's recovery roll."""
        if self.scene:
            return self._here(Offer)
        return self.act.load(Offer, to=self.hero.id, gone=False) if self._is_recovering else []

    @property
    def _is_recovering(self) -> bool:
        wanted = self.body.get("kind") == RollKind.RECOVERY
        return wanted and any(offer.harm == self.body.get("harm") for offer in self.recoveries)

    @cached_property
    def challenges(self) -> list[Challenge]:
        return self._here(Challenge, hidden=False)

    @cached_property
    def recoveries(self) -> list[Recovery]:
        return self.act.load(Recovery, hero=self.hero.id, gone=False)

    @cached_property
    def company(self) -> list[Hero]:
        """The other Heroes here who can act. Between scenes, only a recovery roll has company."""
        if not (self.scene or self._is_recovering):
            return []
        able = self.act.load(
            Hero, scene=self.hero.scene, gone=False, status=HeroStatus.READY, taken_out=False
        )
        return [hero for hero in able if hero != self.hero]

    def _helpers(self) -> list[Hero]:
        offered = [offer.hero_id for offer in self.offers if offer.to_id == self.hero.id]
        wanted = list(self.body.get("helpers", []))
        # An offer alone does not let its player in on a hidden roll.
        if not self.body.get("hidden"):
            wanted += offered
        if not wanted:
            return []
        author = self.act.member
        willing = {
            hero.id: hero for hero in self.company if hero.id in offered or author.acts_for(hero.owner_id)
        }
        return [willing[hero_id] for hero_id in dict.fromkeys(wanted) if hero_id in willing]

    @cached_property
    def rows(self) -> dict[str, SourceRow]:
        """Every source within the team's reach, by key. One that is gone stays while it fills a slot."""
        team = [hero.id for hero in self.team]
        within_reach: list[SourceRow] = [
            *self.act.load(Boon, hero__in=team, gone=False),
            *self.act.load(Prop, hero__in=team, gone=False),
            *self._here(Circumstance),
        ]
        rows = {row.key: row for row in within_reach}
        for slot in self.body.get("strategy", {}).values():
            if self.scene and "circumstance" in slot and slot_key(slot) not in rows:
                for gone in self.act.load(Circumstance, pk=slot["circumstance"], scene=self.scene.id):
                    rows[gone.key] = gone
        return rows

    @cached_property
    def strategy(self) -> Strategy:
        """The draft's slots, less those whose source or bringer is out of reach now."""
        team = [hero.id for hero in self.team]
        strategy = {}
        for attribute, slot in self.body.get("strategy", {}).items():
            if slot_key(slot) in self.rows and slot.get("hero", self.hero.id) in team:
                strategy[attribute] = slot if self._backing_stands(slot) else unbacked(slot)
        return strategy

    def _backing_stands(self, slot: Slot) -> bool:
        return "backed_by" in slot and f"boon:{slot['backed_by']}" in self.rows and self.act.rules.equal_help

    def set_strategy(self, strategy: Strategy) -> None:
        """Give the draft these slots. The caller saves it."""
        edges = self._edges_following(self.body.get("edges", []), strategy)
        self.draft.body = {**self.body, "strategy": strategy, "edges": edges}
        self.body = self.draft.body
        for name in _FROM_THE_STRATEGY:
            # This is how a cached property is made to work itself out again.
            self.__dict__.pop(name, None)

    def _edges_following(self, uses: Sequence[EdgeRequest], strategy: Strategy) -> list[EdgeRequest]:
        """An Edge names its Boon by a slot, and must stay with that Boon when the sources move."""
        places = {slot_key(slot): name for name, slot in strategy.items()}
        moved = [use.copy() for use in uses]
        for use in moved:
            slot = self.strategy.get(use.get("attribute", ""))
            if slot and not any(edge.id == use["edge"] and edge.trades_any_dice for edge in self.edges):
                del use["attribute"]
                if place := places.get(slot_key(slot)):
                    use["attribute"] = place
        return moved

    def holds(self, slot: Slot) -> bool:
        return any(slot_key(held) == slot_key(slot) for held in self.strategy.values())

    def brought(self, slot: Slot) -> Brought:
        return bring(self.act, self.supply, self.team, slot, self.draft.struck)

    @cached_property
    def slots(self) -> dict[str, Brought | None]:
        filled = self.strategy
        return {name.value: self.brought(filled[name]) if name in filled else None for name in ATTRIBUTES}

    def _kind_and_opposition(self) -> AttemptRequest:
        """A draft remembers what was chosen for every kind of roll. This is what counts for this one."""
        body = self.body
        kind = body.get("kind", RollKind.CHALLENGE.value)
        if self._is_recovering:
            return {"kind": kind, "harm": body["harm"]}
        if kind in (RollKind.MANEUVER, RollKind.ASSESS):
            return {
                "kind": kind,
                "creates": body.get("creates", ""),
                "with_favor": body.get("with_favor", False),
                "risk": body.get("risk", ""),
            }
        if kind != RollKind.PLANNING:
            # A recovery roll that is no longer on offer becomes an ordinary one.
            kind = RollKind.CHALLENGE.value
            if challenge := self._challenge():
                return {"kind": kind, "challenge": challenge}
        pain, difficulty = body.get("pain"), body.get("difficulty")
        if not (pain or difficulty):
            pain = USUAL_PAIN
        return {
            "kind": kind,
            "pain": pain,
            "difficulty": difficulty,
            "scale": body.get("scale", ""),
            "risk": body.get("risk", ""),
        }

    def _challenge(self) -> int | None:
        """The one chosen, or else the one last rolled against, or else the first that is open."""
        if "challenge" in self.body:
            chosen = self.body["challenge"]
            # None is a choice too: to roll against what the GM calls aloud.
            if chosen is None or any(challenge.id == chosen for challenge in self.challenges):
                return chosen
        waiting = [challenge.id for challenge in self.challenges if challenge.status == ChallengeStatus.OPEN]
        last = self.body.get("last_challenge")
        if last in waiting:
            return last
        return waiting[0] if waiting else None

    @property
    def challenge_id(self) -> int | None:
        return self._kind_and_opposition().get("challenge")

    @property
    def own_terms(self) -> OwnTerms:
        own = self.body.get("own", {})
        return own if own and self.body.get("own_challenge") == self.challenge_id else {}

    @cached_property
    def _attempt_without_edges(self) -> Attempt:
        return Attempt.from_request(
            {
                "intent": self.body.get("intent", ""),
                "strategy": self.strategy,
                "helpers": [hero.id for hero in self.team[1:]],
                "spare_levels": self.body.get("spare_levels", {}) if self.hero.spare_levels else {},
                "disadvantage_order": self.body.get("disadvantage_order", []),
                "hidden": self.body.get("hidden", False),
                **self._kind_and_opposition(),
                **self.own_terms,
                "own_terms": bool(self.own_terms),
            }
        )

    def try_plan(self, attempt: Attempt) -> Plan | str:
        """The plan, or what is wrong."""
        try:
            return plan_roll(self.act, self.supply, self.team, attempt, self.draft)
        except (Refusal, Problem) as error:
            return error.detail

    @cached_property
    def _plan_without_edges(self) -> Plan | str:
        return self.try_plan(self._attempt_without_edges)

    @cached_property
    def edges(self) -> list[Edge]:
        return self.act.load(Edge, hero__in=[hero.id for hero in self.team], gone=False)

    @cached_property
    def usable_edges(self) -> list[Edge]:
        """Those that could change these dice before they land."""
        plan = self._plan_without_edges
        usable = []
        for edge in self.edges:
            if isinstance(plan, Plan) and not edge.terms.any_time:
                owner = self.act.follow(Hero, edge.hero_id)
                # Trying it is the one sure way to know.
                with suppress(Refusal):
                    claim = claim_edge(self.act, edge, owner, plan.setting, {})
                    # Which dice there are to trade depends on the other Edges, so that is asked last.
                    prepare_throw(plan.bare, [] if edge.trades_any_dice else [claim.use])
                    usable.append(edge)
        return usable

    @cached_property
    def attempt(self) -> Attempt:
        wanted = self.body.get("edges")
        if not wanted:
            return self._attempt_without_edges
        usable = {edge.id for edge in self.usable_edges}
        return replace(self._attempt_without_edges, edges=[use for use in wanted if use["edge"] in usable])

    def attempt_before_trades(self, strategy: Strategy) -> Attempt:
        """With the sources in this order, and without the Edges that trade dice from any pools."""
        edges = self._edges_following(self.attempt.edges, strategy)
        kept = [use for use in edges if not self.act.follow(Edge, use["edge"]).trades_any_dice]
        return replace(self.attempt, strategy=strategy, edges=kept)

    @cached_property
    def _plan_or_problem(self) -> Plan | str:
        return self.try_plan(self.attempt) if self.attempt.edges else self._plan_without_edges

    @property
    def plan(self) -> Plan | None:
        return self._plan_or_problem if isinstance(self._plan_or_problem, Plan) else None

    @property
    def problem(self) -> str:
        return self._plan_or_problem if isinstance(self._plan_or_problem, str) else ""

    @property
    def seen(self) -> str:
        """Sent back with the roll, so that nobody rolls other than what they looked at."""
        return f"{self.draft.round}-{self.attempt.fingerprint}"

    @property
    def approval(self) -> str:
        if not needs_approval(self.act.member, self.attempt, None):
            return "not_needed"
        fingerprint = self.attempt.fingerprint
        if self.draft.approved == fingerprint:
            return "given"
        if self.draft.asked == fingerprint:
            return "asked"
        return "needed"

    def open_to(self, helper: Hero, viewer: Member) -> bool:
        """Whether a helper's player may look at it."""
        secret = any(brought and brought.is_secret for brought in self.slots.values())
        return helper in self.team and (viewer.is_gm or not secret)
