"""One Hero in a file of their own: the sheet and its xp ledger, with nothing that belongs to a campaign."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import FileResponse

from boonkeeper.transfer.columns import record_check, renumber
from boonkeeper.transfer.document import opened
from boonkeeper.transfer.exporting import document, download, records
from boonkeeper.transfer.faults import BadFile
from boonkeeper.transfer.layout import columns, key_of
from boonkeeper.transfer.limits import MOST_HERO_ROWS
from boonkeeper.transfer.numbering import Numbering
from boonkeeper.transfer.pictures import checked_picture
from boonkeeper.transfer.watch import Watch
from campaign.access import visible_row
from campaign.images import CleanImage
from campaign.models import Campaign, Member, Picture
from campaign.pictures import put_picture
from campaign.recording.recorder import Action, action
from campaign.recording.transactions import snapshot
from heroes.models import Boon, Disadvantage, Edge, FavorLine, Hero, Kit, Path, Prop, Quest, Reserve, XpLine
from heroes.services.logos import welcome_player
from heroes.services.rights import GNOSIS, log_for

# Each after those that it points to.
ON_THE_SHEET: tuple[Any, ...] = (Boon, Edge, Reserve, Prop, Kit, Path, Quest, Disadvantage, XpLine)
# A lost or finished purchase still counts against the Hero's free picks, so these go along even when gone.
REMEMBERED = (Boon, Edge, Path, Quest)
# What belongs to a seat, a scene or a play session. It is written, and read, as a new row would have it.
LEFT_BEHIND = {
    *(
        "version",
        "owner_id",
        "paid_by_id",
        "used_in_session",
        "walked_in_session",
        "walk_count",
        "flashbacks",
    ),
    *(
        "scene",
        "taken_out",
        "chose_taken_out",
        "fresh_wounds",
        "fresh_trauma",
        "momentum",
        "momentum_challenge",
    ),
    *("ignores_wounds", "ignores_trauma", "restricted_favor", "spare_levels", "spare_challenge"),
    *("had_edge_recovery", "roll_allowed"),
}
# In a Hero's file these count from the latest play session, so that a Quest keeps its age.
SESSION_NUMBERS = ("created_in_session", "pursued_in_session")


@dataclass(frozen=True)
class HeroFile:
    digest: str
    hero: dict[str, Any]
    rows: dict[Any, list[dict[str, Any]]]
    portrait: CleanImage | None

    def __str__(self) -> str:
        """What a request key is matched against."""
        return self.digest


def export_hero(member: Member, hero_id: int) -> FileResponse:
    """Export one Hero as a JSON document. A player's copy has none of the GM's notes."""
    with snapshot():
        hero = visible_row(member, Hero, hero_id)
        session = Campaign.objects.get(pk=member.campaign_id).session
        found = {Hero: Hero.objects.filter(pk=hero.pk)} | {
            model: model.seen_by(member, even_gone=model in REMEMBERED).filter(hero=hero)
            for model in ON_THE_SHEET
        }
        lists: dict[str, Any] = {
            key_of(model): [_portable(row, -session, secrets=member.is_gm) for row in records(rows)]
            for model, rows in found.items()
        }
        lists["picture"] = records(Picture.objects.filter(pk=hero.portrait_id or 0))
        return download(document("hero", {}, lists), hero.name, ".json", "application/json")


def _portable(row: dict[str, Any], sessions: int, *, secrets: bool = True) -> dict[str, Any]:
    kept = {column: value for column, value in row.items() if column not in LEFT_BEHIND}
    moved = {column: row[column] + sessions for column in SESSION_NUMBERS if row.get(column) is not None}
    return kept | moved | {column: "" for column in row if column.startswith("gm_") and not secrets}


def read_hero_file(read: Callable[[int], bytes]) -> HeroFile:
    """Check all of a file. Its ids stay as they are until the rows are added."""
    ids, watch = Numbering(), Watch()
    rows: dict[Any, list[dict[str, Any]]] = {model: [] for model in (Picture, Hero, *ON_THE_SHEET)}
    with opened(read, "hero", lambda done: None) as file:
        if file.counts.total() > MOST_HERO_ROWS:
            raise BadFile(f"That file is too large: a Hero can bring at most {MOST_HERO_ROWS:,} rows.")
        for model in rows:
            numbers = file.numbers(model)
            ids.admit(model, numbers, numbers)
        if file.counts["hero"] != 1 or file.counts["picture"] > 1:
            raise BadFile("The file is damaged: it must hold one Hero, and at most one picture.")
        for model, kept in rows.items():

            def keep(row: dict[str, Any], model: Any = model, kept: list = kept) -> None:
                record_check(model, frozenset(LEFT_BEHIND))(row)
                watch.holding(model, _defaults(model) | row)
                renumber(model, row, ids)
                kept.append({"image": checked_picture(row["content"])} if model is Picture else row)

            file.each(model, keep)
    watch.check()
    pictures, [hero] = rows.pop(Picture), rows.pop(Hero)
    if hero["gone"] or hero["xp"] != sum(line["amount"] for line in rows[XpLine] if not line["gone"]):
        raise BadFile("The file is damaged: the Hero's xp is not what their ledger adds up to.")
    return HeroFile(file.digest, hero, rows, pictures[0]["image"] if hero["portrait_id"] else None)


def _defaults(model: Any) -> dict[str, Any]:
    return {field.attname: field.get_default() for field in columns(model) if field.attname in LEFT_BEHIND}


@action(gm=True, system=GNOSIS)
def import_hero(act: Action, *, file: HeroFile, owner: int | None = None) -> Hero:
    """Bring in a Hero from their file. A file can claim any xp, so only the GM may."""
    player = act.named(Member, owner, "owner") if owner else act.rely(act.member)
    hero = Hero(**file.hero | {"id": None, "portrait_id": None}, owner=player)
    hero.favor = min(hero.favor, act.rules.favor_cap)
    act.add(hero)
    act.add(FavorLine(hero=hero, amount=hero.favor, reason="what they brought along"))
    put_picture(act, hero, "portrait", file.portrait)
    boons: dict[int, Boon] = {}
    for model, rows in file.rows.items():
        for values in rows:
            row = model(**_portable(values, act.session) | {"id": None, "hero_id": hero.id})
            if model is Boon:
                row.parent_id, boons[values["id"]] = None, row
            elif values.get("boon_id"):
                row.boon_id = boons[values["boon_id"]].id
            act.add(row)
    for values in file.rows[Boon]:
        if values["parent_id"]:
            boons[values["id"]].parent_id = boons[values["parent_id"]].id
    welcome_player(act, player)
    whose = "" if player is act.member else f" for {player.name}"
    log_for(act, hero, "hero_imported", f"{act.member.name} brings in {hero.name} from a file{whose}.")
    return hero
