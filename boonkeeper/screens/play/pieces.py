"""The context of each piece of the Gnosis play screen. The page draws them all, and a live update one."""

from boonkeeper.live.steady import shared, steady
from boonkeeper.screens.play.seat import Seat
from boonkeeper.screens.play.story import story_of
from campaign.models import Member
from heroes.models import Hero, HeroStatus
from heroes.queries import load_sheets
from scenes.models import Offer, Roll, SavedStrategy, Scene
from scenes.views.panel import helping_context, panel_for
from scenes.views.panel_parts import useful_recoveries
from scenes.views.rolls import (
    RollView,
    heroes_with_a_say,
    hidden_open_rolls,
    latest_roll,
    on_the_table,
    rolls_still_open,
)

Context = dict[str, object]

_rolls_still_open = shared(rolls_still_open, unless=hidden_open_rolls)
_latest_roll = steady(latest_roll)
_heroes_with_a_say = steady(heroes_with_a_say)


def sheet(seat: Seat) -> Context:
    """The strip, the bar, and the drawers of what the Hero has."""
    hero = seat.ready_hero
    if not hero:
        return {}
    load_sheets(seat.member, [hero], "disadvantages", "props", "paths", "quests", "edges")
    favor = hero.purse.total
    can_roll = _can_roll(seat, hero)
    return {
        "can_roll": can_roll,
        "saved": SavedStrategy.list_for(seat.member, hero=hero.id) if can_roll else [],
        "any_time_edges": [(edge, edge.favor_cost <= favor) for edge in hero.edges if edge.terms.any_time],
        "has_favor": favor > 0,
    }


def scene(seat: Seat) -> Context:
    return {"scene": seat.scene, "board": seat.board}


def story(seat: Seat) -> Context:
    member, hero = seat.member, seat.hero
    on_table = _on_table(member, hero) if hero else []
    return {"passages": story_of(member, seat.scene, seat.scenes, on_table)}


def _on_table(member: Member, hero: Hero) -> list[RollView]:
    rolls = _rolls_around(member, hero)
    watched = [roll for roll in rolls if _only_watches(member, hero, roll)]
    views = on_the_table(member, hero, [roll for roll in rolls if roll not in watched])
    return views + [RollView(roll, in_it=False) for roll in watched]


def _rolls_around(member: Member, hero: Hero) -> list[Roll]:
    """The open rolls of the Hero and of their scene, and the Hero's latest."""
    near = [
        roll
        for roll in _rolls_still_open(member)
        if hero.id in roll.team or (hero.scene and roll.scene_id == hero.scene)
    ]
    return sorted({*near, *_latest_roll(member, hero.id)}, key=lambda roll: roll.id)


def _only_watches(member: Member, hero: Hero, roll: Roll) -> bool:
    """Then it has no choice, share or Sacrifice to show, and most phones need not work those out."""
    if member.is_gm or roll.hero_id == hero.id or roll.helpers or roll.pledged:
        return False
    return not _heroes_with_a_say(member, roll.hero_id)


def cue(seat: Seat) -> Context:
    """Whose move it is."""
    hero = seat.ready_hero
    if not hero:
        return {}
    context: Context = {}
    if hero.wounds or hero.trauma:
        load_sheets(seat.member, [hero], "recoveries")
        context["may_recover"] = bool(useful_recoveries(hero, hero.recoveries))
    if hero.can_prevent_harm:
        context["may_soak"] = bool(load_sheets(seat.member, [hero], "props")[0].props)
    if hero.scene and seat.board:
        seat.board.heroes = seat.company
        next_to_act = seat.board.next_to_act
        context["my_move"] = hero in next_to_act
        context["others_to_act"] = [each for each in next_to_act if each != hero]
    return context


def together(seat: Seat) -> Context:
    hero = seat.ready_hero
    if hero and not hero.scene:
        return _care(seat.member, hero)
    if not (hero and seat.board):
        return {}
    here = {each.id: each for each in seat.company}
    offers = [offer for offer in seat.board.offers if offer.hero_id in here and offer.to_id in here]
    for offer in offers:
        offer.hero, offer.to = here[offer.hero_id], here[offer.to_id]
    made = [offer for offer in offers if offer.hero_id == hero.id]
    busy = {hero.id, *(offer.to_id for offer in made)}
    able = [each for each in seat.company if each.is_ready and not each.taken_out]
    return {
        "offers_made": [(offer, helping_context(seat.member, offer)) for offer in made],
        "offers_received": [offer for offer in offers if offer.to_id == hero.id],
        "could_help": [(each, hero.scene) for each in able if each.id not in busy] if hero in able else [],
    }


def _care(member: Member, hero: Hero) -> Context:
    """Between scenes, Heroes work together only on a recovery roll."""
    away = Hero.list_for(member, scene=None, status=HeroStatus.READY)
    hurt = load_sheets(member, [each for each in away if each.wounds or each.trauma], "recoveries")
    patients = {each: rolls[0] for each in hurt if (rolls := useful_recoveries(each, each.recoveries))}
    if not patients:
        return {}
    offers = list(Offer.seen_by(member).filter(to__in=patients, hero__in=away).select_related("hero", "to"))
    made = [offer for offer in offers if offer.hero_id == hero.id]
    busy = {hero.id, *(offer.to_id for offer in made)}
    # An offer is filed under a scene, and rest that was granted between scenes has none of its own.
    latest = (
        Scene.seen_by(member).exclude(started=None).order_by("started").values_list("id", flat=True).last()
    )
    needy = [(each, roll.scene or latest) for each, roll in patients.items() if each.id not in busy]
    return {
        "offers_made": [(offer, helping_context(member, offer)) for offer in made],
        "offers_received": [offer for offer in offers if offer.to_id == hero.id],
        "could_help": needy if latest and not hero.taken_out else [],
    }


def panel(seat: Seat) -> Context:
    hero = seat.ready_hero
    return {"panel": panel_for(seat.member, hero, seat.scene)} if hero and _can_roll(seat, hero) else {}


def _can_roll(seat: Seat, hero: Hero) -> bool:
    """A Hero who stays out of a running scene can only recover."""
    if hero.scene or not seat.scenes:
        return True
    load_sheets(seat.member, [hero], "recoveries")
    return bool(hero.recoveries)


PIECES = {"sheet": sheet, "scene": scene, "story": story, "cue": cue, "together": together, "panel": panel}
