"""The tier 1 Talents that come with a Hero's High Concept and, by a house rule, with their Drawback."""

from campaign.recording.edits import edit
from campaign.recording.recorder import Action
from heroes.models import Boon, Hero
from heroes.services.boons import check_unburdened
from rulebook.terms import BoonKind


def keep_concept_talent(act: Action, hero: Hero) -> None:
    _keep_talent(act, hero, hero.high_concept, "from_concept")


def keep_trouble_talent(act: Action, hero: Hero) -> None:
    if act.rules.trouble_talent:
        _keep_talent(act, hero, hero.trouble, "from_trouble")


def _keep_talent(act: Action, hero: Hero, phrase: str, mark: str) -> None:
    """The first such phrase brings the Talent. It follows the phrase for as long as this is a draft."""
    name = " ".join(phrase.split())[:200].rstrip()
    granted = [act.rely(boon) for boon in Boon.objects.filter(hero=hero, **{mark: True})]
    if not granted and name:
        act.add(Boon(hero=hero, name=name, kind=BoonKind.TALENT, tier=1, **{mark: True}))
        act.note(f"“{name}” is a free tier 1 Talent")
    elif granted and hero.is_draft and name:
        edit(act, granted[0], {"name": name})
    elif granted and hero.is_draft:
        check_unburdened(act, hero, granted[0])
        granted[0].gone = True
        setattr(granted[0], mark, False)
