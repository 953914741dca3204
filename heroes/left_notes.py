"""The GM's notes on what has left a sheet. A player can lose a Prop, but not the GM's words with it."""

from dataclasses import dataclass

from campaign.models import Member
from heroes.models import Boon, Hero, Kit, Prop


@dataclass(frozen=True)
class LeftNote:
    hero: Hero
    # What the note was written on, which is the Hero if their draft was deleted.
    name: str
    condition: str
    gm_note: str


def list_left_notes(member: Member, *, hero: int | None = None) -> list[LeftNote]:
    """List the GM's notes on Props, Gear and draft Heroes that are gone."""
    if not member.is_gm:
        return []
    heroes = Hero.seen_by(member, even_gone=True)
    if hero:
        heroes = heroes.filter(pk=hero)
    notes = [
        LeftNote(each, each.name, "", each.gm_note) for each in heroes.filter(gone=True).exclude(gm_note="")
    ]
    for model in (Prop, Kit, Boon):
        gone = model.seen_by(member, even_gone=True).filter(gone=True, hero__in=heroes).exclude(gm_note="")
        notes += [
            LeftNote(row.hero, row.name, row.condition, row.gm_note) for row in gone.select_related("hero")
        ]
    return notes
