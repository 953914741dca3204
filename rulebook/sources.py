"""The rule of use, which Props and Circumstances share. A Boon is a source that is never used up."""

from dataclasses import dataclass, replace

from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import Modifier, Term


class Access(Term):
    """How one Hero can use a source now."""

    ALWAYS = "always"
    FREE = "free"
    ACTIVE = "active"
    ACTIVATE = "activate"
    BARRED = "barred"


@dataclass(frozen=True)
class Source:
    """A Boon, Prop or Circumstance, as it stands for the Hero who would bring it."""

    name: str
    tier: int
    is_boon: bool = False
    modifiers: frozenset[Modifier] = frozenset()
    free_use_spent: bool = False
    activated: bool = False
    used_this_session: bool = False
    # Why the game keeps it from this Hero, as words that follow its name: "is gone".
    withheld: str = ""

    @property
    def bar(self) -> str:
        """Why it cannot be used, or ""."""
        if self.withheld:
            return self.withheld
        if Modifier.SESSION in self.modifiers:
            return "has been used in this play session" if self.used_this_session else ""
        if Modifier.ONE_SHOT in self.modifiers and self.free_use_spent:
            return "has had its one use"
        return ""

    @property
    def access(self) -> Access:
        if self.bar:
            return Access.BARRED
        if self.is_boon:
            return Access.ALWAYS
        if self.modifiers & {Modifier.SESSION, Modifier.ONE_SHOT}:
            return Access.FREE
        if self.activated:
            return Access.ACTIVE
        return Access.ACTIVATE if self.free_use_spent else Access.FREE

    @property
    def cost(self) -> int:
        return int(self.access == Access.ACTIVATE)

    def after_use(self) -> "Source":
        """A tier of 0 means that it is gone."""
        if self.is_boon:
            return self
        tier = (
            0 if Modifier.ONE_SHOT in self.modifiers else self.tier - (Modifier.SLOW_BURN in self.modifiers)
        )
        return replace(
            self,
            tier=tier,
            free_use_spent=self.free_use_spent or self.access == Access.FREE,
            activated=self.activated or self.access == Access.ACTIVATE,
            used_this_session=Modifier.SESSION in self.modifiers,
        )


def check_backing(backed: Source, backer: Source) -> None:
    """Equal help, a house rule. The tiers are the Boons' own, before any Edge doubles one."""
    if not backed.is_boon:
        raise Refusal(RefusalCode.CANNOT_BACK, f"Only a Boon can be backed, and {backed.name} is not one.")
    if backer.tier != backed.tier:
        raise Refusal(
            RefusalCode.CANNOT_BACK,
            f"{backed.name} needs a tier {backed.tier} Boon to back it, and {backer.name} is not one.",
        )
