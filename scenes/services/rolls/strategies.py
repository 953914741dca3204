"""Strategies saved by name."""

from campaign.models import System
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from heroes.models import Hero
from heroes.services.rights import log_for, own_hero, require_owner
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import RollEntry
from scenes.models import SavedStrategy
from scenes.services.rolls.draft_store import save_draft
from scenes.services.rolls.drafts import own_draft
from scenes.services.rolls.sources import unbacked
from scenes.services.rolls.workbench import Workbench
from scenes.shapes import Strategy


@action(system=System.GNOSIS)
def save_strategy(
    act: Action,
    hero_id: int,
    *,
    name: str,
    strategy: Strategy | None = None,
    intent: str = "",
) -> SavedStrategy:
    """Save a Strategy by name. Without `strategy`, it is the one that you are building."""
    hero = own_hero(act, hero_id)
    bench = Workbench(act.member, hero, own_draft(act, hero))
    if strategy is None:
        strategy = bench.strategy
        if not intent and not bench.attempt.hidden:
            intent = bench.attempt.intent
    kept: Strategy = {}
    for attribute, slot in strategy.items():
        # A backing is lent for one roll, and is not saved.
        brought = bench.brought(unbacked(slot))
        if not brought.is_secret:
            # Rely on the source, so that undo cannot delete it from under the Strategy.
            act.follow(type(brought.row), brought.row.id)
            kept[attribute] = unbacked(slot)
    if not kept:
        raise Refusal(RefusalCode.EMPTY_STRATEGY, "Pick at least one source before you save a Strategy.")
    saved = act.add(SavedStrategy(hero=hero, name=name, intent=intent, strategy=kept))
    _log(act, hero, RollEntry.STRATEGY_SAVED, f"{hero.name} saves the Strategy “{name}”.")
    return saved


@action(system=System.GNOSIS)
def forget_strategy(act: Action, strategy_id: int) -> None:
    """Forget a saved Strategy."""
    saved = act.get(SavedStrategy, strategy_id)
    hero = require_owner(act, act.follow(Hero, saved.hero_id))
    saved.gone = True
    _log(act, hero, RollEntry.STRATEGY_FORGOTTEN, f"{hero.name} forgets the Strategy “{saved.name}”.")


@action(system=System.GNOSIS)
def load_strategy(act: Action, strategy_id: int, *, intent: str | None = None) -> Workbench:
    """Make a saved Strategy the one that you are building. Sources out of reach are left out.

    An Intent that you have typed stays.
    """
    saved = act.get(SavedStrategy, strategy_id)
    hero = require_owner(act, act.follow(Hero, saved.hero_id))
    draft = own_draft(act, hero)
    if intent is None:
        intent = draft.body.get("intent", "")
    draft.body = {**draft.body, "strategy": saved.strategy, "intent": intent}
    if intent in ("", draft.body.get("loaded_intent")):
        draft.body["intent"] = draft.body["loaded_intent"] = saved.intent or saved.name
    save_draft(act, draft)
    return Workbench(act.member, hero, draft)


def _log(act: Action, hero: Hero, kind: EntryKind, text: str) -> None:
    # Of no interest to the rest of the table.
    log_for(act, hero, kind, text, hidden=True, audience=[hero.owner_id])
