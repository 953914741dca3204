"""Importing a campaign: all of it is checked and written out of sight, and one last step seats the sender."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from accounts.models import User
from boonkeeper.posts.unread import start_reading
from boonkeeper.transfer import leftovers
from boonkeeper.transfer.columns import record_check, renumber
from boonkeeper.transfer.consistency import Consistency
from boonkeeper.transfer.document import Document, opened
from boonkeeper.transfer.entries import clean_entry
from boonkeeper.transfer.faults import BadFile, Misfit
from boonkeeper.transfer.layout import (
    Model,
    Record,
    campaign_layout,
    later_links,
    models_with_ids,
    name_of,
    row_models,
)
from boonkeeper.transfer.models import Import
from boonkeeper.transfer.numbering import Numbering, reserve
from boonkeeper.transfer.pictures import checked_picture
from boonkeeper.transfer.staging import Batch, Staging
from campaign.models import Campaign, Entry, GameRow, Member, Picture
from campaign.pictures import MOST_PICTURES
from campaign.recording.deriving import derive_missing

# The share of the progress bar that goes to reading the file.
READING = 15


@dataclass(frozen=True)
class Staged:
    staging: Staging
    digest: str
    seat_id: int | None

    def __str__(self) -> str:
        """What a request key is matched against."""
        return self.digest


@contextmanager
def staged(user: User, read: Callable[[int], bytes], size: int, *, repeat: bool = False) -> Iterator[Staged]:
    """Whatever `import_campaign` has not taken by the end of the block is cleared away.

    A `repeat` of a request that was answered needs only the file's digest.
    """
    leftovers.clear_silent()
    staging = Staging(user)

    def tick(bytes_read: int) -> None:
        staging.progress(READING * bytes_read / size)

    try:
        with opened(read, "campaign", campaign_layout(), tick) as document:
            seat_id = None if repeat else _Importer(document, staging).write()
        yield Staged(staging, document.digest, seat_id)
    finally:
        leftovers.clear(staging.id)


def import_campaign(user: User, *, file: Staged) -> Campaign:
    """Import a campaign from its export, with its history. You take the seat of the GM who exported it."""
    with file.staging.turn():
        seat = Member.objects.select_related("campaign").get(pk=file.seat_id or 0)
        Member.objects.filter(pk=seat.pk).update(user=user)
        start_reading(seat.campaign_id, seat.pk, seat.campaign.seq)
        Import.objects.filter(pk=file.staging.id).delete()
    return seat.campaign


class _Importer:
    def __init__(self, document: Document, staging: Staging) -> None:
        self.document, self.staging = document, staging
        self.ids, self.consistency = Numbering(), Consistency()
        self.done, self.total = 0, document.counts.total()
        # By model and column: the `[target, id]` pairs of keys that are set once every row is written.
        self.links: dict[Model, dict[str, list[list[int]]]] = {
            model: {column: [] for column in later_links(model)} for model in models_with_ids()
        }

    def write(self) -> int:
        """Gives the seat that the sender is to take."""
        campaign = self._campaign()
        for model in row_models():
            numbers = self.document.numbers(model)
            self.ids.admit(model, numbers, reserve(model, len(numbers)))
        try:
            self._renumber(Campaign, campaign)
        except Misfit as misfit:
            raise misfit.in_record("the campaign") from None
        self.campaign_id = campaign["id"]
        self.staging.found(campaign)
        for model in row_models():
            self._write_rows(model)
        for model, by_column in self.links.items():
            for column, pairs in by_column.items():
                self.staging.link(model, column, pairs)
        seat_id = self._seat()
        self._write_history()
        self.consistency.check()
        derive_missing(self.campaign_id, self.staging.turn)
        return seat_id

    def _campaign(self) -> Record:
        campaign = self.document.campaign()
        try:
            record_check(Campaign)(campaign)
        except Misfit as misfit:
            raise misfit.in_record("the campaign") from None
        if unknown := self.document.unknown_lists():
            raise BadFile(f"The file is damaged: no export has a list named “{min(unknown)[:40]}”.")
        numbers = self.document.numbers(Entry)
        if len(numbers) != campaign["seq"] or (numbers and numbers[-1] != campaign["seq"]):
            raise BadFile(
                f"The file is damaged: its history must have each entry from 1 to {campaign['seq']:,}."
            )
        self.ids.admit(Campaign, [campaign["id"]], reserve(Campaign, 1))
        return campaign

    def _renumber(self, model: Model, row: Record) -> None:
        self.consistency.holding(model, row)
        renumber(model, row, self.ids)
        row["id"] = self.ids.row(name_of(model), row["id"])
        for column, pairs in self.links[model].items():
            if row[column] is not None:
                pairs.append([row[column], row["id"]])
                row[column] = None

    def _write_rows(self, model: Model) -> None:
        batch, held = Batch(self.staging, model), 0
        most = model.most if issubclass(model, GameRow) else MOST_PICTURES

        def write(model: Model, row: Record) -> None:
            nonlocal held
            record_check(model)(row)
            if not row.get("gone"):
                held += 1
            # Undo can bring rows back past a limit, so a real campaign may be somewhat over it.
            if most and held > 2 * most:
                kind = model._meta.verbose_name_plural
                raise BadFile(f"That file is too large: a campaign holds at most {most:,} {kind}.")
            self._renumber(model, row)
            if model is Picture:
                row |= checked_picture(row["content"]).columns
            self._add(batch, row)

        self.document.each(model, write)
        batch.flush()

    def _write_history(self) -> None:
        batch = Batch(self.staging, Entry)

        def write(_: Model, entry: Record) -> None:
            clean_entry(entry, self.ids, self.consistency)
            self._add(batch, entry)

        self.document.each(Entry, write)
        batch.flush()

    def _add(self, batch: Batch, values: Record) -> None:
        batch.add(values | {"campaign_id": self.campaign_id})
        self.done += 1
        self.staging.progress(READING + (100 - READING) * self.done / self.total)

    def _seat(self) -> int:
        exporter = self.document.value("exported_by")
        seat_id = self.ids.held["member"].get(exporter, 0) if type(exporter) is int else 0
        seat = Member.objects.filter(pk=seat_id, gone=False).first()
        if seat is None or not seat.is_gm:
            raise BadFile("The file is damaged: “exported_by” must be the id of a member who runs the game.")
        return seat_id
