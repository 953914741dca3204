from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponseBase, QueryDict
from rest_framework import serializers

from campaign.errors import BadInput
from campaign.models import Campaign, Job, Member
from campaign.web.calls import Call
from campaign.web.fields import Body, Flag, Reply, Text
from campaign.web.problems import json_response
from campaign.web.routes import create, listing
from campaign.web.strict import check_storable, validated
from wiki.models import NoteKind
from wiki.moving import jobs, kept_uploads
from wiki.moving.files import LONGEST_PATH, Upload
from wiki.moving.importer.choices import Choices
from wiki.moving.importer.report import Report
from wiki.moving.limits import LARGEST_UPLOAD, MB
from wiki.moving.shapes import Format

MOST_CHOICES = 500
# For the boundaries and headers of a folder's files.
ROOM_FOR_THE_FORM = 32 * MB


class Files(serializers.FileField):
    """One, or many under the same name."""

    default_error_messages = {"invalid": "Send the file as multipart/form-data."}
    own_words = tuple(default_error_messages)

    def get_value(self, dictionary: Any) -> Any:
        if isinstance(dictionary, QueryDict):
            return [each for each in dictionary.getlist(str(self.field_name)) if each != ""]
        return super().get_value(dictionary)

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, list) or not all(isinstance(each, UploadedFile) for each in data):
            self.fail("invalid")
        return data


class KindChoice(Text):
    """`npc=person`. With nothing after the sign, as a form sends for no choice, it is passed over."""

    def to_internal_value(self, data: str) -> str:
        _, sign, kind = super().to_internal_value(data).rpartition("=")
        if not sign or kind not in ("", *NoteKind.values):
            raise serializers.ValidationError(f"Write a name, “=” and one of {', '.join(NoteKind.values)}.")
        return data.strip()


def _several(child: serializers.Field, help_text: str) -> serializers.ListField:
    return serializers.ListField(child=child, required=False, max_length=MOST_CHOICES, help_text=help_text)


class ImportOptions(Body):
    preview = Flag(help_text="Write nothing, and answer 200 with what would happen.")
    hidden = Flag(help_text="By default every new page is the GM's alone. False follows the source's marks.")
    leave_out = _several(Text(max_length=LONGEST_PATH), "A folder to leave out, with all that is in it.")
    tag_kind = _several(KindChoice(), "`npc=person` makes each page with that tag a person.")
    folder_kind = _several(KindChoice(), "`World/Towns=place` makes each page in that folder a place.")
    again = Flag(help_text="Whether this updates an earlier import. Left out, the pages tell.")
    upload = serializers.RegexField(
        r"^[0-9a-f]{32}\Z", required=False, help_text="In place of `file`: the name of a kept upload."
    )


class UploadForm(Body):
    file = Files(
        required=False,
        help_text="A zip of Markdown, a TiddlyWiki file or Kanka's JSON export. Repeat it for loose files.",
    )
    path = serializers.ListField(
        child=Text(max_length=None, trim_whitespace=False),
        required=False,
        help_text="For a folder: the path of each file, in their order. One value may have a line for each.",
    )


class ImportForm(UploadForm, ImportOptions):
    pass


class NoteUploadOut(serializers.Serializer):
    upload = serializers.CharField(help_text="Send it to the import in place of `file`.")


class CountOut(serializers.Serializer):
    name = serializers.CharField()
    pages = serializers.IntegerField()


class FolderOut(CountOut):
    left_out = serializers.BooleanField()


class ForTheTableOut(serializers.Serializer):
    pages = serializers.IntegerField()
    secrets = serializers.IntegerField()
    titles = serializers.ListField(child=serializers.CharField(), help_text="The first 50.")


class SampleOut(serializers.Serializer):
    title = serializers.CharField()
    kind = serializers.CharField()
    summary = serializers.CharField(allow_blank=True)
    hidden = serializers.BooleanField()
    secrets = serializers.IntegerField()
    html = serializers.CharField(allow_blank=True, help_text="The start of its text, drawn.")


class ReasonOut(serializers.Serializer):
    name = serializers.CharField(allow_blank=True)
    reason = serializers.CharField()


class ImportReportOut(serializers.Serializer):
    format = serializers.CharField(help_text=f"One of {', '.join(Format)}.")
    again = serializers.BooleanField(help_text="It updates an earlier import.")
    pages = serializers.IntegerField(help_text="The sum of `new`, `updated`, `unchanged` and `kept`.")
    pictures = serializers.IntegerField()
    secrets = serializers.IntegerField()
    new = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    kept = serializers.IntegerField(help_text="Pages that stay as they are here. `skipped` says why.")
    kinds = CountOut(many=True)
    folders = FolderOut(many=True)
    tags = CountOut(many=True, help_text="The 200 commonest.")
    table = ForTheTableOut(help_text="What of it every player sees.")
    samples = SampleOut(many=True, help_text="In a preview: a few of the pages.")
    skipped = ReasonOut(many=True)
    warnings = ReasonOut(many=True)
    entry = serializers.IntegerField(allow_null=True, help_text="The number to undo. Null in a preview.")


class NoteImportOut(Reply):
    stage = serializers.CharField(help_text=f"One of {', '.join(jobs.Stage)}.")
    report = ImportReportOut(allow_null=True)

    class Meta:
        model = Job
        fields = ["id", "stage", "percent", "report", "failure"]


@contextmanager
def _with_the_query(call: Call, read: Callable[[], Any]) -> Iterator[Any]:
    """The options may be in the query string or the form. A request key is matched against both."""
    raw, query = read(), call.request.GET
    check_storable(query)
    if query.get("preview") == "":
        raise BadInput("preview", "Say preview=true or preview=false.")
    options = validated(ImportOptions(data=query))
    if isinstance(raw, QueryDict):
        for name in options:
            raw.setlist(name, query.getlist(name))
    else:
        raw |= options
    if raw.get("preview") in tuple(Flag.TRUE_VALUES):
        # It changes nothing, so there is nothing to do only once.
        call.request.META.pop("HTTP_IDEMPOTENCY_KEY", None)
    yield raw


def import_notes(
    member: Member,
    *,
    file: Sequence[UploadedFile] = (),
    path: Sequence[str] = (),
    upload: str = "",
    preview: bool = False,
    hidden: bool = True,
    leave_out: Sequence[str] = (),
    tag_kind: Sequence[str] = (),
    folder_kind: Sequence[str] = (),
    again: bool | None = None,
) -> Report | HttpResponseBase:
    """Import a wiki: Markdown, TiddlyWiki or Kanka. All of it arrives or nothing, as one entry to undo.

    The same source again updates its pages, but for those that were edited here.
    """
    choices = Choices(hidden, list(filter(None, leave_out)), kinds_of(tag_kind), kinds_of(folder_kind), again)
    with ExitStack() as held:
        is_kept = bool(upload) and not file
        uploads = held.enter_context(kept_uploads.reopened(member, upload)) if is_kept else _sent(file, path)
        if preview:
            report = jobs.preview(member, uploads, choices)
            jobs.require_room(report.get("no_room", ""))
            return json_response(report, 200)
        report = jobs.carry_out(member, uploads, choices)
    if is_kept:
        kept_uploads.discard(member, upload)
    return report


def keep_note_upload(
    member: Member, *, file: Sequence[UploadedFile] = (), path: Sequence[str] = ()
) -> dict[str, str]:
    """Keep a wiki's files for an hour, to preview and import without sending them again.

    An account keeps one upload at a time.
    """
    return {"upload": kept_uploads.keep(member, _sent(file, path))}


def kinds_of(choices: Sequence[str]) -> dict[str, str]:
    return {name: kind for name, _, kind in (choice.rpartition("=") for choice in choices) if kind}


def _sent(files: Sequence[UploadedFile], path: Sequence[str]) -> list[Upload]:
    if not files:
        raise BadInput("file", "Choose a file.")
    paths = [line for lines in path for line in lines.replace("\r\n", "\n").split("\n") if line]
    if paths and len(paths) != len(files):
        raise BadInput("path", f"Give a path for each of the {len(files):,} files, or for none.")
    names = paths or [file.name or "" for file in files]
    return [Upload(name, file.file) for name, file in zip(names, files, strict=True) if file.file]


ROUTES = [
    create(
        "campaigns/<int:id>/notes/import/",
        import_notes,
        on=Campaign,
        gm=True,
        prepare=_with_the_query,
        body=ImportForm,
        query=ImportOptions,
        reply=ImportReportOut,
        largest=LARGEST_UPLOAD + ROOM_FOR_THE_FORM,
    ),
    create(
        "campaigns/<int:id>/notes/uploads/",
        keep_note_upload,
        on=Campaign,
        gm=True,
        body=UploadForm,
        reply=NoteUploadOut,
        largest=LARGEST_UPLOAD + ROOM_FOR_THE_FORM,
    ),
    listing(
        "campaigns/<int:id>/notes/imports/", jobs.list_note_imports, on=Campaign, gm=True, reply=NoteImportOut
    ),
]
