"""Preparing a large action out of sight, in short transactions, so that one last one can make all of it so.

Its new rows and its entry's parts are written into a campaign that nobody sits at. `Backstage.finish` moves
them over. Until then the real campaign has no trace of them, so to give up is to erase the other.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta

from django import db
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from campaign.errors import Conflict
from campaign.models import Campaign, Change, Entry, GameRow, Job, Member
from campaign.recording.kinds import EntryKind
from campaign.recording.parts import PARTS, columns_shared_with, make_room, new_part, write_updates
from campaign.recording.recorder import Action
from campaign.recording.transactions import give_way, writing

# A job reports twice a second, but may wait a while for a picture or a busy database.
REPORT_EVERY = 0.5
SILENCE = timedelta(minutes=5)
REPORT_KEPT_FOR = timedelta(days=1)
ROWS_IN_A_DELETE = 100
# In characters. With the change that takes it past this, a part still fits in a campaign's file.
LONGEST_PART = 500_000
FAILED = "failed"
STOPPED = "The server stopped before that was done, so nothing has changed. Try again."


class Backstage:
    def __init__(self, member: Member, stage: str) -> None:
        with writing():
            self._job = Job.objects.create(campaign_id=member.campaign_id, member=member, stage=stage)
        self._reported = time.monotonic()
        # Of the campaign that holds the rows, once it is open.
        self.campaign_id = 0
        self._models: set[type[Model]] = set()
        self._changed: set[str] = set()
        self._updates: list[Change] = []
        self._parts = 0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One short transaction, which also shows that the job is alive."""
        with writing():
            self._report()
            yield
        self._reported = time.monotonic()
        give_way()

    def _report(self, **columns: object) -> None:
        job = self._job
        running = Job.under_way().filter(pk=job.pk)
        if not running.update(stage=job.stage, percent=job.percent, alive_at=timezone.now(), **columns):
            raise Conflict(STOPPED)

    def progress(self, stage: str, percent: float) -> None:
        """Call it often: it is also where other requests get their turn."""
        self._job.stage, self._job.percent = stage, max(self._job.percent, min(int(percent), 99))
        if time.monotonic() - self._reported > REPORT_EVERY:
            with self.turn():
                pass
        give_way()

    def open(self) -> None:
        """Start with nothing staged, whatever an earlier try left."""
        _empty(self._job.pk)
        self._models, self._changed, self._updates, self._parts = set(), set(), [], 0
        with self.turn():
            self.campaign_id = Campaign.objects.create(name="Backstage").pk
            self._report(backstage=self.campaign_id)

    def stage(self, rows: Sequence[Model]) -> None:
        """Insert rows of one model, which have `campaign_id` from here. Call it inside a `turn`."""
        if rows:
            self._models.add(type(rows[0]))
            type(rows[0])._default_manager.bulk_create(rows)

    def log_part(self, made: Iterable[GameRow] = (), updates: Sequence[Change] = ()) -> None:
        """Record rows that are staged, and changes to the campaign's own. Call it inside a `turn`."""
        changes: list[Change] = [{"row": row.key, "before": None, "after": row.state()} for row in made]
        changes += updates
        self._changed.update(change["row"] for change in changes)
        self._updates += updates
        for part in _in_parts(changes):
            self._parts += 1
            new_part(self.campaign_id, self._parts, part).save()

    def take_numbers(self, count: int) -> None:
        """See to it that the entry and its parts use up at least this many of the history's numbers."""
        while numbers := range(self._parts + 1, min(count, self._parts + 201)):
            with self.turn():
                Entry.objects.bulk_create(new_part(self.campaign_id, seq, []) for seq in numbers)
            self._parts = numbers[-1]

    def finish(self, act: Action, kind: EntryKind, text: str, relied_on: Iterable[str]) -> Entry:
        """Make it so, as one entry that only the GM reads. The caller has checked that it still holds."""
        self._report(backstage=None)
        for model in self._models:
            model._default_manager.filter(campaign=self.campaign_id).update(campaign=act.campaign.pk)
        write_updates(act, self._updates)
        entry = act.log(kind, text, data={PARTS: self._parts}, hidden=True)
        make_room(act, entry, [*self._changed, *relied_on])
        Entry.objects.filter(campaign=self.campaign_id).update(
            campaign=act.campaign.pk, seq=F("seq") + entry.seq, **columns_shared_with(entry)
        )
        Campaign.objects.filter(pk=self.campaign_id).delete()
        return entry

    def keep_report(self, stage: str, report: object) -> None:
        """In the same transaction as `finish`."""
        self._job.stage, self._job.percent = stage, 100
        self._report(report=report)

    def close(self, failure: str) -> None:
        """Clear away a job that has not finished. If the database fails here too, the chores will."""
        with suppress(db.Error):
            _fail(Job.under_way().filter(pk=self._job.pk), failure)
            _empty(self._job.pk)


def _in_parts(changes: list[Change]) -> Iterator[list[Change]]:
    part: list[Change] = []
    size = 0
    for change in changes:
        part.append(change)
        size += len(str(change))
        if size > LONGEST_PART:
            yield part
            part, size = [], 0
    if part:
        yield part


def jobs_of(member: Member) -> QuerySet[Job]:
    """Those that are under way, and those that ended lately."""
    return Job.objects.filter(campaign=member.campaign_id, member=member).order_by("id")


def give_up_all() -> None:
    """When no job can be running. `clear_silent` then takes away what they staged."""
    if Job.under_way().exists():
        _fail(Job.under_way(), STOPPED)


def clear_silent() -> None:
    """Clear away what was left by a killed server, and old reports."""
    now = timezone.now()
    if (silent := Job.under_way().filter(alive_at__lt=now - SILENCE)).exists():
        _fail(silent, STOPPED)
    for job_id in list(Job.objects.exclude(failure="").exclude(backstage=None).values_list("id", flat=True)):
        _empty(job_id)
    old = Job.objects.filter(alive_at__lt=now - REPORT_KEPT_FOR, backstage=None)
    if old.exists():
        with writing():
            old.delete()


def _fail(jobs: QuerySet[Job], failure: str) -> None:
    """From here on they cannot finish, even if they are still running somewhere."""
    with writing():
        jobs.update(stage=FAILED, failure=failure)


def _empty(job_id: int) -> None:
    job = Job.objects.filter(pk=job_id)
    campaign_id = job.values_list("backstage", flat=True).first()
    if campaign_id is None:
        return
    for link in Campaign._meta.get_fields(include_hidden=True):
        model = link.related_model
        if isinstance(model, type) and issubclass(model, GameRow | Entry):
            rows = model._default_manager.filter(campaign=campaign_id)
            while batch := list(rows.values_list("pk", flat=True)[:ROWS_IN_A_DELETE]):
                with writing():
                    rows.filter(pk__in=batch).only("pk").delete()
                give_way()
    with writing():
        Campaign.objects.filter(pk=campaign_id).delete()
        job.update(backstage=None)
