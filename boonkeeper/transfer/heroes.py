"""One Hero in a file of their own: the sheet and its xp ledger, with nothing that belongs to a campaign."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

from django.http import FileResponse

from boonkeeper.transfer.columns import fields_check, renumber
from boonkeeper.transfer.consistency import Consistency
from boonkeeper.transfer.document import opened
from boonkeeper.transfer.exporting import document, download, records
from boonkeeper.transfer.faults import BadFile
from boonkeeper.transfer.layout import Layout, Model, Record, hero_layout, name_of, sheet_models, target_of
from boonkeeper.transfer.limits import MOST_HERO_ROWS
from boonkeeper.transfer.numbering import Numbering, reserve
from boonkeeper.transfer.pictures import checked_picture
from campaign.access import visible_row
from campaign.images import CleanImage
from campaign.models import Campaign, Member, Picture
from campaign.models.fields import is_gm_only
from campaign.pictures import put_picture
from campaign.recording.recorder import Action, action
from campaign.recording.transactions import snapshot
from heroes.kinds import HeroEntry
from heroes.models import Hero, OnSheet, XpLine
from heroes.services.favor import open_ledger
from heroes.services.logos import welcome_player
from heroes.services.rights import GNOSIS, log_for


@dataclass(frozen=True)
class HeroFile:
    digest: str
    rows: dict[type[OnSheet], list[Record]]
    portrait: CleanImage | None

    def __str__(self) -> str:
        """What a request key is matched against."""
        return self.digest


def export_hero(member: Member, hero_id: int) -> FileResponse:
    """Export one Hero as a JSON document. A player's copy has none of the GM's notes."""
    layout = hero_layout()
    with snapshot():
        hero = visible_row(member, Hero, hero_id)
        session = Campaign.objects.get(pk=member.campaign_id).session
        lists: dict[Model, list[Record]] = {
            Picture: list(records(Picture.objects.filter(pk=hero.portrait_id or 0), layout[Picture]))
        }
        for model in sheet_models():
            seen = model.seen_by(member, even_gone=model.travels_when_gone)
            theirs = {"pk": hero.pk} if model is Hero else {"hero": hero.pk}
            lists[model] = list(records(seen.filter(**theirs), layout[model]))
            _move_in_time(model, lists[model], -session)
    _leave_out(lists, layout, secrets=not member.is_gm)
    return download(document("hero", layout, {}, lists), hero.name, ".json", "application/json")


def _leave_out(lists: dict[Model, list[Record]], layout: Layout, *, secrets: bool) -> None:
    """Blank each key to a row that does not go along, and if asked the GM's text."""
    taken = {name_of(model): {row["id"] for row in rows} for model, rows in lists.items()}
    for model, rows in lists.items():
        for field, row in product(layout[model], rows):
            if secrets and is_gm_only(field):
                row[field.attname] = ""
            elif field.is_relation and row[field.attname] not in taken[str(target_of(field))]:
                row[field.attname] = None


def _move_in_time(model: type[OnSheet], rows: Iterable[Record], sessions: int) -> None:
    """A Hero's file counts from the latest play session, so that a Quest keeps its age."""
    for row in rows:
        for column in model.session_numbers:
            if row[column] is not None:
                row[column] += sessions


def read_hero_file(read: Callable[[int], bytes]) -> HeroFile:
    """Check all of a file. Its ids stay as they are until the rows are added."""
    layout, ids, consistency = hero_layout(), Numbering(), Consistency()
    rows: dict[type[OnSheet], list[Record]] = {model: [] for model in sheet_models()}
    pictures: list[CleanImage] = []
    with opened(read, "hero", layout) as file:
        if file.counts.total() > MOST_HERO_ROWS:
            raise BadFile(f"That file is too large: a Hero can bring at most {MOST_HERO_ROWS:,} rows.")
        for model in layout:
            numbers = file.numbers(model)
            ids.admit(model, numbers, numbers)
        if file.counts["hero"] != 1 or file.counts["picture"] > 1:
            raise BadFile("The file is damaged: it must hold one Hero, and at most one picture.")

        def keep(model: Model, row: Record) -> None:
            fields_check(layout[model])(row)
            consistency.holding(model, row)
            # On a copy, only to see that each row it names is in the file.
            renumber(model, dict(row), ids)
            if issubclass(model, OnSheet):
                rows[model].append(row)
            else:
                pictures.append(checked_picture(row["content"]))

        for model in layout:
            file.each(model, keep)
    consistency.check()
    [hero] = rows[Hero]
    if hero["gone"] or hero["xp"] != sum(line["amount"] for line in rows[XpLine] if not line["gone"]):
        raise BadFile("The file is damaged: the Hero's xp is not what their ledger adds up to.")
    has_portrait = hero.pop("portrait_id") is not None
    return HeroFile(file.digest, rows, pictures[0] if has_portrait else None)


@action(gm=True, system=GNOSIS)
def import_hero(act: Action, *, file: HeroFile, owner: int | None = None) -> Hero:
    """Bring in a Hero from their file. A file can claim any xp, so only the GM may."""
    player = act.named(Member, owner, "owner") if owner else act.rely(act.member)
    rows = _as_new_rows(file, act.session)
    [sheet] = rows.pop(Hero)
    favor, in_reserve = sheet.pop("favor"), sheet.pop("favor_reserve")
    hero = act.add(Hero(**sheet, owner=player))
    open_ledger(act, hero, favor, "what they brought along", reserve=in_reserve)
    put_picture(act, hero, "portrait", file.portrait)
    # Foreign keys are checked at the commit, so a Boon may come before its parent.
    for model, held in rows.items():
        for values in held:
            act.add(model(**values))
    welcome_player(act, player)
    whose = "" if player is act.member else f" for {player.name}"
    text = f"{act.member.name} brings in {hero.name} from a file{whose}."
    log_for(act, hero, HeroEntry.HERO_IMPORTED, text)
    return hero


def _as_new_rows(file: HeroFile, session: int) -> dict[type[OnSheet], list[Record]]:
    ids = Numbering()
    for model, held in file.rows.items():
        ids.admit(model, [row["id"] for row in held], reserve(model, len(held)))
    rows = {model: [dict(row) for row in held] for model, held in file.rows.items()}
    for model, held in rows.items():
        _move_in_time(model, held, session)
        for row in held:
            renumber(model, row, ids)
            row["id"] = ids.row(name_of(model), row["id"])
    return rows
