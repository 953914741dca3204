"""Importing a wiki: choosing its files, looking over what would arrive, and following it to its report."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaign.models import Entry, Job, Member
from campaign.web.pages import page, typed_id
from campaign.web.problems import REFUSALS, describe
from campaign.web.strict import check_storable, validated
from wiki.models import NoteKind
from wiki.moving import jobs, kept_uploads
from wiki.moving.api import ImportOptions, kinds_of
from wiki.moving.importer.choices import Choices
from wiki.moving.importer.report import Reason, Report
from wiki.moving.limits import LARGEST_UPLOAD
from wiki.moving.shapes import Format
from wiki.views.index import PLURALS

SOURCES = {
    Format.MARKDOWN: "Your Markdown pages",
    Format.TIDDLYWIKI: "Your TiddlyWiki",
    Format.KANKA: "Your Kanka campaign",
}
DEEPEST_INDENT = 3


@page(gm=True)
def note_import(request: HttpRequest, member: Member) -> HttpResponse:
    return _choose(request, member)


# It is too costly to be a live piece, and a view with a further guard is none.
@require_safe
@page(gm=True)
def note_import_preview(request: HttpRequest, member: Member) -> HttpResponse:
    """The address holds the upload's name and the GM's choices, so a reload keeps both."""
    in_place = "HX-Request" in request.headers
    if not request.GET.get("upload"):
        return redirect("note_import", member.campaign_id)
    try:
        upload, choices = _asked(request)
        with kept_uploads.reopened(member, upload) as uploads:
            report = jobs.preview(member, uploads, choices)
    except REFUSALS as error:
        if in_place:
            raise
        status, problem = describe(error)
        return _choose(request, member, problem["detail"], status)
    context = {
        **_findings(report),
        "source": SOURCES[Format(report["format"])],
        "upload": upload,
        "choices": choices,
        "job": _latest_job(member),
        "every_kind": NoteKind.choices,
        "folders": _folders(report, choices.folder_kinds),
        "tags": _tags(report, choices.tag_kinds),
    }
    return render(
        request, "wiki/moving/preview/plan.html" if in_place else "wiki/moving/preview.html", context
    )


@require_safe
@page(gm=True)
def note_import_begun(request: HttpRequest, member: Member) -> HttpResponse:
    """The address of the first import `after` a known one. It is empty until that begins."""
    job = jobs.list_note_imports(member).filter(pk__gt=typed_id(request, "after")).first()
    address = reverse("note_import_report", args=[member.campaign_id, job.id]) if job else ""
    return HttpResponse(address, content_type="text/plain")


@page(gm=True)
def note_import_report(request: HttpRequest, member: Member, job_id: int) -> HttpResponse:
    """Its progress, and then how it ended."""
    job = jobs.list_note_imports(member).filter(pk=job_id).first()
    if "HX-Request" in request.headers:
        if job and job.is_under_way:
            return render(request, "wiki/moving/progress.html", {"job": job})
        return HttpResponseClientRefresh()
    if job and job.report:
        undone = Entry.seen_by(member).filter(seq=job.report["entry"], undone=True).exists()
        return render(request, "wiki/moving/report.html", _findings(job.report) | {"undone": undone})
    return render(request, "wiki/moving/job.html", {"job": job})


def _asked(request: HttpRequest) -> tuple[str, Choices]:
    """The query has the same fields as the import's route."""
    check_storable(request.GET)
    options = validated(ImportOptions(data=request.GET))
    return options["upload"], Choices(
        hidden=options.get("hidden", True),
        leave_out=list(filter(None, options.get("leave_out", ()))),
        tag_kinds=kinds_of(options.get("tag_kind", ())),
        folder_kinds=kinds_of(options.get("folder_kind", ())),
        again=options.get("again"),
    )


def _choose(request: HttpRequest, member: Member, refusal: str = "", status: int = 200) -> HttpResponse:
    context = {"job": _latest_job(member), "largest": LARGEST_UPLOAD, "refusal": refusal}
    return render(request, "wiki/moving/choose.html", context, status=status)


def _latest_job(member: Member) -> Job | None:
    return jobs.list_note_imports(member).last()


@dataclass(frozen=True)
class KindCount:
    kind: str
    name: str
    pages: int


@dataclass(frozen=True)
class Group:
    """Remarks whose reasons begin with the same sentence."""

    reason: str
    # Each name, and the rest of its reason.
    remarks: list[tuple[str, str]]


@dataclass(frozen=True)
class Sortable:
    """A folder or a tag, and the kind that the GM gives its pages."""

    name: str
    label: str
    pages: int
    kind: str
    depth: int = 0
    left_out: bool = False


def _findings(report: Report) -> dict[str, object]:
    kinds = [
        KindCount(each["name"], PLURALS[NoteKind(each["name"])], each["pages"]) for each in report["kinds"]
    ]
    return {
        "report": report,
        "kinds": kinds,
        "skipped": _grouped(report["skipped"]),
        "warnings": _grouped(report["warnings"]),
    }


def _grouped(remarks: Iterable[Reason]) -> list[Group]:
    groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for remark in remarks:
        first, *rest = re.split(r"(?<=\.) (?=[A-Z“\d])", remark["reason"], maxsplit=1)
        groups[first].append((remark["name"], "".join(rest)))
    return sorted((Group(*each) for each in groups.items()), key=lambda group: -len(group.remarks))


def _folders(report: Report, kinds: Mapping[str, str]) -> list[Sortable]:
    return [
        Sortable(
            name=each["name"],
            label=each["name"].rpartition("/")[2],
            pages=each["pages"],
            kind=kinds.get(each["name"], ""),
            depth=min(each["name"].count("/"), DEEPEST_INDENT),
            left_out=each["left_out"],
        )
        for each in report["folders"]
    ]


def _tags(report: Report, kinds: Mapping[str, str]) -> list[Sortable]:
    return [
        Sortable(each["name"], f"#{each['name']}", each["pages"], kinds.get(each["name"], ""))
        for each in report["tags"]
    ]
