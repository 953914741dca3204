"""Importing a wiki, from its files to its entry in the history."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from enum import StrEnum, auto
from pathlib import PurePosixPath

from django import db
from django.db.models import QuerySet

from campaign.errors import Conflict, NotFound, Problem
from campaign.models import Job, Member
from campaign.recording import backstage as backstages
from campaign.recording.backstage import Backstage
from campaign.recording.guards import require_gm
from campaign.recording.recorder import record
from campaign.recording.transactions import give_way, long_work, snapshot
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import counted, listed
from wiki.kinds import NoteEntry
from wiki.moving import kept_uploads
from wiki.moving.files import Upload
from wiki.moving.importer import pictures, storing
from wiki.moving.importer.choices import Choices, chosen_pages
from wiki.moving.importer.pictures import Gallery
from wiki.moving.importer.planning import Plan
from wiki.moving.importer.report import Report, report_of
from wiki.moving.importer.samples import samples_of
from wiki.moving.limits import MB, MOST_AT_ONCE
from wiki.moving.reading import read_source
from wiki.moving.shapes import Refused, Source, SourcePage

# How often it starts over because someone changed one of its pages, or took one of its names, meanwhile.
TRIES = 4
# The share of the progress bar that goes to reading. The rest is shared out by what each thing takes:
READING = 10
PAGES_FOR_A_PICTURE, PAGES_FOR_A_MEGABYTE = 50, 100
FAULT = "Something went wrong on the server, so nothing was imported."

_at_once = threading.BoundedSemaphore(MOST_AT_ONCE)


class Stage(StrEnum):
    READING = auto()
    PICTURES = auto()
    PAGES = auto()
    DONE = auto()
    FAILED = backstages.FAILED


class Busy(Problem):
    status = 429
    code = "rate_limited"


def list_note_imports(member: Member) -> QuerySet[Job]:
    """List your imports of pages that are under way, and those of the last day with their replies."""
    return backstages.jobs_of(member)


def preview(member: Member, uploads: Sequence[Upload], choices: Choices) -> Report:
    require_gm(member, "import pages")
    with _one_of_few():
        source, pages = _read(uploads, choices)
        gallery = Gallery(member.campaign_id)
        gallery.look_through(source, pages, give_way)
        gallery.rehearse()
        plan = _plan(member, source, pages, gallery, choices)
        report = report_of(plan, source, gallery, choices) | {"samples": samples_of(plan)}
        if reason := gallery.lack_of_room or plan.lack_of_room():
            report["no_room"] = reason
        return report


def carry_out(member: Member, uploads: Sequence[Upload], choices: Choices) -> Report:
    """All of it arrives, or nothing. Call it outside any transaction."""
    require_gm(member, "import pages")
    with _one_of_few():
        backstage = Backstage(member, Stage.READING)
        try:
            return _import(member, uploads, choices, backstage)
        except BaseException as cause:
            backstage.close(cause.detail if isinstance(cause, Problem | Refusal) else FAULT)
            with suppress(db.Error):
                pictures.clear_unused(member.campaign_id)
            raise


def require_room(lack: str) -> None:
    if lack:
        raise Refusal(RefusalCode.TOO_MANY, lack)


def clear_leftovers() -> None:
    """For the server's chores."""
    backstages.clear_silent()
    pictures.clear_unused()
    kept_uploads.clear_old()


@contextmanager
def _one_of_few() -> Iterator[None]:
    """Each holds a source's text in memory, and one of the threads that the tables need."""
    if not _at_once.acquire(timeout=5):
        raise Busy(
            f"This server is importing {MOST_AT_ONCE} other wikis. Try again in a minute.", retry_after=60
        )
    try:
        with long_work():
            yield
    finally:
        _at_once.release()


def _read(uploads: Sequence[Upload], choices: Choices) -> tuple[Source, list[SourcePage]]:
    source = read_source(uploads)
    sent = PurePosixPath(uploads[0].path)
    if not source.name and len(uploads) == 1 and sent.suffix.lower() == ".zip":
        source = replace(source, name=sent.stem)
    return source, chosen_pages(source, choices)


def _plan(
    member: Member, source: Source, pages: list[SourcePage], gallery: Gallery, choices: Choices
) -> Plan:
    with snapshot():
        gm = Member.objects.select_related("campaign").filter(pk=member.pk, gone=False).first()
        if gm is None:
            raise NotFound
        require_gm(gm, "import pages")
        return Plan(gm, source, pages, gallery, choices)


def _import(member: Member, uploads: Sequence[Upload], choices: Choices, backstage: Backstage) -> Report:
    source, pages = _read(uploads, choices)
    if not pages:
        raise Refused("All of its pages are in the folders that you left out.")
    gallery = Gallery(member.campaign_id)
    gallery.look_through(source, pages, lambda: backstage.progress(Stage.READING, READING / 2))
    require_room(gallery.lack_of_room)
    new = gallery.new()
    weights = [PAGES_FOR_A_PICTURE + PAGES_FOR_A_MEGABYTE * picture.size / MB for picture in new]
    done, whole = 0.0, sum(weights) + len(pages)

    def report_progress(stage: Stage, work: float) -> None:
        backstage.progress(stage, READING + (100 - READING) * work / whole)

    if len(new) > pictures.OPENED_IN_A_PREVIEW:
        # Whatever would refuse it should do so before the long wait.
        require_room(_plan(member, source, pages, gallery, choices).lack_of_room())
    for picture, weight in zip(new, weights, strict=True):
        report_progress(Stage.PICTURES, done)
        gallery.take_in(picture, backstage)
        done += weight
    for _ in range(TRIES):
        report_progress(Stage.PAGES, done)
        plan = _plan(member, source, pages, gallery, choices)
        require_room(plan.lack_of_room())
        report = report_of(plan, source, gallery, choices)
        try:
            storing.stage(
                plan, backstage, lambda share: report_progress(Stage.PAGES, done + share * len(pages))
            )
        except db.IntegrityError:
            # An undo has taken away a page that it builds on.
            continue
        if _finish(member, plan, report, backstage):
            return report
    raise Conflict("Its pages kept changing here during the import, so nothing was imported. Try again.")


def _finish(member: Member, plan: Plan, report: Report, backstage: Backstage) -> bool:
    with record(member) as act:
        require_gm(act.member, "import pages")
        if storing.is_outdated(plan, act):
            return False
        require_room(plan.lack_of_room())
        text = f"{act.member.name} imports {_in_words(report)}."
        report["entry"] = backstage.finish(act, NoteEntry.NOTES_IMPORTED, text, plan.relied_on).seq
        backstage.keep_report(Stage.DONE, report)
    return True


def _in_words(report: Report) -> str:
    pages = counted(report["pages"], "page")
    if report["again"]:
        return f"{pages} again: {report['new']} new and {report['updated']} updated"
    return listed([pages, counted(report["pictures"], "picture")]) if report["pictures"] else pages
