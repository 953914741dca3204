"""A line about each term of the two games, in our own words."""

from functools import lru_cache

from django.utils.html import format_html

GNOSIS = {
    "activation": "Pay 1 Favor to keep using a Prop or Circumstance for the rest of the scene.",
    "ally": "Kith who help when you call on them, but have lives of their own.",
    "assess": "A roll to notice something useful. It becomes a Circumstance that you can use or share.",
    "at_a_cost": "It works, but the story takes something in return. No harm is marked.",
    "attribute": "Power, Precision or Possibility. Each has its own die, and a roll adds one die from each.",
    "blood": "Bodily harm in this scene. Three wedges fill it, and each point after that is a Wound.",
    "blueprint": "The rule behind an Edge. You give it your own name and flavour.",
    "boon": "A lasting strength of your Hero. Each tier adds a die to the attribute that you put it on.",
    "challenge": "Something in the way, with the opposition that your roll must beat.",
    "circumstance": "Something true in this scene that can go into a roll. Its first use is free.",
    "clock": "A circle of wedges that tracks progress or danger. Something happens when it is full.",
    "companion": "Kith who travel with you and share the danger.",
    "consequence": "The price of a bad roll: a point of Stress or Blood, or a turn in the story.",
    "contact": "Kith you can ask for news or a good turn. They are free, and add no dice.",
    "countdown": "A clock that fills when you fail, or by the GM's hand.",
    "critical": "A roll that beats or misses its opposition by a wide margin, usually 7 or more.",
    "difficulty": "A fixed number to beat, used in place of Pain dice.",
    "disadvantage": "Each point takes a level from your best attribute. Wounds and Trauma count.",
    "dominant": "The pool with the highest die. Let it colour how you tell what happened.",
    "drawback": "A weakness that will keep coming up, in one phrase. It is also a free tier 1 Talent.",
    "edge": "A signature trick that bends a rule, usually for 1 Favor.",
    "effect": "How much a roll achieves. One level overcomes a simple challenge or fills a wedge.",
    "effort": "A clock that your effect levels fill. When it is full, the challenge is overcome.",
    "fact": "Something that a player makes true about the world. It comes with a Price.",
    "favor": "Your Hero's luck. Spend it to re-roll, use an Edge or activate a source.",
    "first_aid": "A roll after a scene, to heal the Wounds or Trauma taken in it.",
    "flashback": "Show what you prepared earlier. A planning roll earns them; otherwise one costs 1 Favor.",
    "gear": "A Boon that you carry: a weapon, a tool or a vehicle that is part of who you are.",
    "hero": "A player's character.",
    "high_concept": "Who your Hero is, in one phrase. It is also a free tier 1 Talent.",
    "intent": "What you want to come of this roll.",
    "kit_gear": "Ordinary equipment. You have it, but it adds no dice.",
    "kith": "The people in your Hero's life: Contacts, Allies and Companions.",
    "level": "Each level adds a die, and you keep the highest. Below zero, you keep the lowest.",
    "location": "A Boon that is a place: a home, a haunt or a workshop.",
    "logos": "A player's say over the world. Spend it to create a Fact or a Quest.",
    "maneuver": "A roll to change the scene. It makes a Circumstance that anyone there can use.",
    "max_tier": "The highest tier that the table agrees this Boon can reach.",
    "one_shot": "Gone after one use.",
    "pain": "The opposition's d10s. The best three add up to the number that you must beat.",
    "path": "A way that your Hero lives. Walking it earns Favor, and so does stepping off it for good.",
    "possibility": "The attribute of wit, luck and finding another way.",
    "power": "The attribute of force, will and staying power.",
    "precision": "The attribute of skill, care and timing.",
    "price": "The catch that comes with a Fact.",
    "prop": "Something picked up in play. Use it in rolls, or sacrifice it to soak harm.",
    "pushing": "With no Favor left, gain 1 for a Wound or Trauma that lands as the scene ends.",
    "quest": "A goal that a player sets. Completing one is how Heroes earn xp.",
    "reroll": "Pay 1 Favor to roll your own dice again, once. The new result stands.",
    "reserves": "Where the Favor that you earn goes. It pays once your other Favor is spent.",
    "rest": "A recovery roll that the GM grants. It can heal older Wounds or Trauma.",
    "risk": "What a Consequence is on this roll: Stress, Blood, or only story.",
    "sacrifice": "Destroy a Prop to soak one point of Stress or Blood, and gain 1 Favor.",
    "scale": "How you measure up to the challenge. It sets what each outcome gives or costs.",
    "session": "Usable once in each play session.",
    "slow_burn": "Loses a tier each time that it is used, and is gone at zero.",
    "source": "A Boon, Prop or Circumstance that you put on an attribute for a roll.",
    "strategy": "How you go about it: up to one source on each of the three attributes.",
    "stress": "Strain in this scene. Three wedges fill it, and each point after that is a Trauma.",
    "taken_out": "Out of the scene, with only recovery rolls left. A Hero dies only if their player says so.",
    "talent": "A Boon that is a skill or a gift. Each higher tier builds on a lower Talent.",
    "tier": "How strong a source is, from 1 to 3. Each tier adds one die.",
    "trauma": "Lasting harm to the mind. Each is a point of disadvantage until it heals.",
    "trouble": "What keeps making life hard, in one phrase.",
    "working_together": "Heroes pool their sources in one roll, and share its Consequences.",
    "wound": "Lasting harm to the body. Each is a point of disadvantage until it heals.",
    "xp": "Experience. Spend it on Boons, Edges and Paths.",
}
FRAMEWORKS = {
    "bonus": "Something that helps. With more bonuses than penalties, the target is 2 higher.",
    "burdened": "Carrying too much: a penalty on checks to move.",
    "check": "Roll 3d6. A total at or under the target succeeds.",
    "contest": "Each side makes a check, and the higher margin wins.",
    "furious": "A privilege that also spends your guard.",
    "guard": "Spent by a Furious privilege. It returns on your next turn.",
    "margin": "How far a roll beat or missed its number.",
    "marker": "Trouble, resolve or destruction. Two of one kind bring a penalty.",
    "penalty": "Something that hinders. With more penalties than bonuses, the target is 2 lower.",
    "privilege": "A penalty that you take by choice, for a benefit.",
    "score": "An attribute or skill. It is a check's target before modifiers.",
    "target": "The number to roll at or under.",
}
TABLE = {
    "limit": "Something that stays out of the game altogether.",
    "pause": "Stops play on every screen. Nobody is told who asked.",
    "play_session": "One evening of play.",
    "scene": "One stretch of the story, in one place.",
    "veil": "Something that may happen in the story, but off the page.",
}
MEANINGS = GNOSIS | FRAMEWORKS | TABLE
ALIASES = {
    "heroes": "hero",
    "kit": "kit_gear",
    "pain_pool": "pain",
    "penalties": "penalty",
    "bonuses": "bonus",
}
LABELS = {"xp": "xp", "reroll": "Re-roll", "max_tier": "Maximum tier", "at_a_cost": "At a cost"}


def label(key: str) -> str:
    return LABELS.get(key) or str(key).replace("_", " ").title()


def meaning(key: str) -> str:
    """A key may be written as the term is: `Slow Burn`, `Boons`."""
    key = key.lower().replace(" ", "_").replace("-", "")
    return MEANINGS.get(ALIASES.get(key, key)) or MEANINGS[key.removesuffix("s")]


@lru_cache(maxsize=512)
def term(key: str, text: str = "") -> str:
    # Not a <button>, which inside a <label> would take the label from its field.
    return format_html(
        '<span class="term" role="button" tabindex="0" data-tip="{}">{}</span>',
        meaning(key),
        text or label(key),
    )
