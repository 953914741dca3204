"""The referee's dialog for changing a check's modifiers after the dice."""

from collections import Counter
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Member
from campaign.web.pages import page
from frameworks.models import Check
from frameworks.results import modifiers_of
from frameworks.shapes import RolledCheck, RolledSide
from rulebook.check_terms import MODIFIERS, StandardModifier, Sway
from rulebook.checks import CheckModifier, Origin


@dataclass(frozen=True)
class SideForm:
    side: RolledSide
    # Goes before the name of each of its fields.
    prefix: str

    @property
    def checks(self) -> list[RolledCheck]:
        return [self.side, *self.side["parts"]]

    @property
    def present(self) -> list[CheckModifier]:
        """One that is on several of the action's checks is listed once."""
        found: Counter[CheckModifier] = Counter()
        for check in self.checks:
            found |= Counter(modifiers_of(check))
        return [modifier for modifier in found.elements() if modifier.origin != Origin.PRIVILEGE]

    @property
    def addable(self) -> list[StandardModifier]:
        on_all = set.intersection(*({each["key"] for each in check["applied"]} for check in self.checks))
        absent = [modifier for modifier in MODIFIERS.values() if modifier.key not in on_all]
        return sorted(absent, key=lambda modifier: modifier.kind != Sway.BONUS)


@page(Check, gm=True)
def amend_dialog(request: HttpRequest, member: Member, check: Check) -> HttpResponse:
    forms = [SideForm(check.result, "")]
    if rival := check.result["against"]:
        forms.append(SideForm(rival, "against."))
    return render(request, "frameworks/amend.html", {"check": check, "forms": forms})
