"""A draft as it stands now: what of it still makes sense, its plan, and what else could go into it."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from campaign.errors import Problem
from campaign.models import Member
from campaign.recording.recorder import Rehearsal
from heroes.models import Boon, Edge, Hero, HeroStatus, Prop, Recovery
from rulebook.edges import prepare_throw
from rulebook.refusal import Refusal
from rulebook.terms import ATTRIBUTES, RollKind
from scenes.models import Challenge, ChallengeStatus, Circumstance, Draft, Offer, Scene
from scenes.services.rolls.edges import claim_edge
from scenes.services.rolls.planning import Attempt, Plan, bring, plan_roll
from scenes.services.rolls.rolling import needs_approval
from scenes.services.rolls.settling import settle_open_rolls
from scenes.services.rolls.sources import Brought, SourceRow, Supply, slot_key

# Until the GM calls something else.
USUAL_PAIN = 5


class Workbench:
    """Looks at a draft with its author's eyes, and changes nothing."""

    def __init__(self, author: Member, hero: Hero, draft: Draft | None) -> None:
        self.act = act = Rehearsal(author)
        # A copy, as open rolls are played through on it.
        self.hero = act.rely(copy(hero))
        self.draft = draft or Draft(campaign=author.campaign, author=author, hero=hero)
        self.body = self.draft.body
        self.scene = act.follow(Scene, hero.scene) if hero.scene else None
        self.supply = Supply(act, self.scene)
        self.team = [self.hero, *self._helpers()]
        settle_open_rolls(act, self.team)

    def _here(self, model: Any, **wanted: Any) -> list[Any]:
        return self.act.load(model, scene=self.scene.id, gone=False, **wanted) if self.scene else []

    @cached_property
    def offers(self) -> list[Offer]:
        """Every standing offer in the scene."""
        return self._here(Offer)

    @cached_property
    def challenges(self) -> list[Challenge]:
        return self._here(Challenge)

    @cached_property
    def recoveries(self) -> list[Recovery]:
        return self.act.load(Recovery, hero=self.hero.id, gone=False)

    @cached_property
    def company(self) -> list[Hero]:
        """The other Heroes here who can act."""
        return [
            hero for hero in self._here(Hero, status=HeroStatus.READY, taken_out=False) if hero != self.hero
        ]

    def _helpers(self) -> list[Hero]:
        offered = [offer.hero_id for offer in self.offers if offer.to_id == self.hero.id]
        # An offer alone does not let its player in on a hidden roll.
        wanted = [*self.body.get("helpers", []), *([] if self.body.get("hidden") else offered)]
        if not wanted:
            return []
        willing = {h.id: h for h in self.company if h.id in offered or self.act.member.acts_for(h.owner_id)}
        return [willing[hero] for hero in dict.fromkeys(wanted) if hero in willing]

    @cached_property
    def rows(self) -> dict[str, SourceRow]:
        """Every source within the team's reach, by key. One that is gone stays while it fills a slot."""
        team = [hero.id for hero in self.team]
        rows: dict[str, Any] = {
            row.key: row
            for row in (
                *self.act.load(Boon, hero__in=team, gone=False),
                *self.act.load(Prop, hero__in=team, gone=False),
                *self._here(Circumstance),
            )
        }
        for slot in self.body.get("strategy", {}).values():
            if slot_key(slot) not in rows and "circumstance" in slot and self.scene:
                rows |= {
                    r.key: r
                    for r in self.act.load(Circumstance, pk=slot["circumstance"], scene=self.scene.id)
                }
        return rows

    @cached_property
    def strategy(self) -> dict[str, dict[str, int]]:
        team = {None, *(hero.id for hero in self.team)}
        slots = self.body.get("strategy", {}).items()
        return {
            name: slot for name, slot in slots if slot_key(slot) in self.rows and slot.get("hero") in team
        }

    def restate(self, strategy: dict[str, dict[str, int]]) -> None:
        """Give the draft these slots. The caller saves it."""
        self.body = self.draft.body = self.body | {"strategy": strategy}
        for stale in ("strategy", "slots", "_plain", "_plain_plan", "usable_edges", "attempt", "_planned"):
            self.__dict__.pop(stale, None)

    def holds(self, slot: dict[str, int]) -> bool:
        return slot_key(slot) in map(slot_key, self.strategy.values())

    def brought(self, slot: dict[str, int]) -> Brought:
        return bring(self.act, self.supply, self.team, slot, self.draft.struck)

    @cached_property
    def slots(self) -> dict[str, Brought | None]:
        filled = self.strategy
        return {name.value: self.brought(filled[name]) if name in filled else None for name in ATTRIBUTES}

    def _kind(self) -> dict[str, Any]:
        kind, body = self.body.get("kind", RollKind.CHALLENGE.value), self.body
        if kind == RollKind.RECOVERY and any(offer.harm == body.get("harm") for offer in self.recoveries):
            return {"kind": kind, "harm": body["harm"]}
        if kind in (RollKind.MANEUVER, RollKind.ASSESS):
            return {
                "kind": kind,
                **{name: body[name] for name in ("creates", "with_favor", "risk") if name in body},
            }
        if kind != RollKind.PLANNING:
            kind = RollKind.CHALLENGE.value
            if challenge := self._challenge():
                return {"kind": kind, "challenge": challenge}
        called = {name: body[name] for name in ("pain", "difficulty", "scale", "risk") if body.get(name)}
        return {"kind": kind, **({} if "difficulty" in called else {"pain": USUAL_PAIN}), **called}

    def _challenge(self) -> int | None:
        """The one chosen, or else the one last rolled against, or else the first that is open."""
        chosen = self.body.get("challenge", 0)
        if chosen is None or any(challenge.id == chosen for challenge in self.challenges):
            return chosen
        waiting = [challenge.id for challenge in self.challenges if challenge.status == ChallengeStatus.OPEN]
        return (
            self.body["last_challenge"]
            if self.body.get("last_challenge") in waiting
            else next(iter(waiting), None)
        )

    @cached_property
    def _plain(self) -> Attempt:
        """The attempt without its Edges."""
        return Attempt(
            intent=self.body.get("intent", ""),
            strategy=self.strategy,
            helpers=[hero.id for hero in self.team[1:]],
            spare_levels=self.body.get("spare_levels", {}) if self.hero.spare_levels else {},
            disadvantage_order=self.body.get("disadvantage_order", []),
            hidden=self.body.get("hidden", False),
            **self._kind(),
        )

    def try_plan(self, attempt: Attempt) -> Plan | str:
        """The plan, or what is wrong."""
        try:
            return plan_roll(self.act, self.supply, self.team, attempt, self.draft)
        except (Refusal, Problem) as error:
            return error.detail

    @cached_property
    def _plain_plan(self) -> Plan | str:
        return self.try_plan(self._plain)

    @cached_property
    def edges(self) -> list[Edge]:
        return self.act.load(Edge, hero__in=[hero.id for hero in self.team], gone=False)

    @cached_property
    def usable_edges(self) -> list[Edge]:
        """Those that could change these dice before they land."""
        plan, usable = self._plain_plan, []
        for edge in self.edges:
            if isinstance(plan, Plan) and not edge.terms.any_time:
                with suppress(Refusal):
                    claim = claim_edge(self.act, edge, self.act.follow(Hero, edge.hero_id), plan.setting)
                    prepare_throw(plan.bare, [claim.use])
                    usable.append(edge)
        return usable

    @cached_property
    def attempt(self) -> Attempt:
        wanted = self.body.get("edges")
        if not wanted:
            return self._plain
        usable = {edge.id for edge in self.usable_edges}
        return replace(self._plain, edges=[use for use in wanted if use["edge"] in usable])

    @cached_property
    def _planned(self) -> Plan | str:
        return self.try_plan(self.attempt) if self.attempt.edges else self._plain_plan

    @property
    def plan(self) -> Plan | None:
        return self._planned if isinstance(self._planned, Plan) else None

    @property
    def problem(self) -> str:
        return self._planned if isinstance(self._planned, str) else ""

    @property
    def seen(self) -> str:
        """Sent back with the roll, so that nobody rolls other than what they looked at."""
        return f"{self.draft.round}-{self.attempt.fingerprint}"

    @property
    def approval(self) -> str:
        if not needs_approval(self.act.member, self.attempt, None):
            return "not_needed"
        fingerprint = self.attempt.fingerprint
        return (
            "given"
            if self.draft.approved == fingerprint
            else "asked"
            if self.draft.asked == fingerprint
            else "needed"
        )

    def open_to(self, helper: Hero, viewer: Member) -> bool:
        """Whether a helper's player may look at it."""
        secret = any(brought and brought.is_secret for brought in self.slots.values())
        return helper in self.team and (viewer.is_gm or not secret)
