"""A source's pictures: which are wanted, taking them in, and clearing away those that nothing came of."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from django.apps import apps
from django.db.models.functions import Length

from campaign.images import KINDS, Unreadable, clean_image
from campaign.models import Entry, GameRow, Job, Member, Picture
from campaign.pictures import MOST_PICTURES
from campaign.recording.backstage import Backstage
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import lock_campaign
from campaign.recording.transactions import give_way, writing
from wiki.moving.importer.choices import no_room
from wiki.moving.importer.origins import digest
from wiki.moving.limits import LARGEST_PICTURE, MB
from wiki.moving.markers import PictureMarker, markers_in
from wiki.moving.shapes import Refused, Remark, Source, SourcePage, SourcePicture

# A preview opens this many pictures of up to 1 MB. Of the others it looks at the first bytes.
OPENED_IN_A_PREVIEW = 8
_BEGINS_WELL = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|.{4}ftyp", re.DOTALL)


def pictures_of(page: SourcePage) -> Iterator[str]:
    """Their keys."""
    texts = [page.summary, page.text, page.gm_note, *(each.value for each in page.properties)]
    for text in [*texts, *(secret.text for secret in page.secrets)]:
        yield from (marker.key for marker in markers_in(text) if isinstance(marker, PictureMarker))
    yield from page.pictures
    if page.main_picture:
        yield page.main_picture


@dataclass
class Gallery:
    """The pictures that the chosen pages show."""

    campaign_id: int
    # By key: each that is wanted, and the digest of each that can be had.
    wanted: dict[str, SourcePicture] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    # By digest, the id of its `Picture`. In a preview, a new one's is a stand-in below 0.
    ids: dict[str, int] = field(default_factory=dict)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    # Why the campaign cannot hold them, or nothing.
    lack_of_room: str = ""

    def look_through(self, source: Source, pages: Sequence[SourcePage], tick: Callable[[], None]) -> None:
        keys = {key for page in pages for key in pictures_of(page)}
        for picture in source.pictures:
            if picture.key in keys:
                self.wanted[picture.key] = picture
                self._look_at(picture)
                tick()
            else:
                self._skip(picture, "No page that arrives shows this picture.")
        stored = Picture.objects.filter(campaign=self.campaign_id)
        self.ids = dict(stored.exclude(source_digest="").values_list("source_digest", "id"))
        # The campaign's own export has its pictures as they are stored.
        sizes = {picture.size for picture in self.new()}
        alike = stored.alias(size=Length("content")).filter(size__in=sizes)
        for picture_id in list(alike.values_list("id", flat=True)):
            for content in stored.filter(pk=picture_id).values_list("content", flat=True):
                self.ids.setdefault(digest(bytes(content)), picture_id)
            tick()
        total = stored.count() + len(set(self.digests.values()) - self.ids.keys())
        self.lack_of_room = no_room("pictures", MOST_PICTURES, total) if total > MOST_PICTURES else ""

    def _look_at(self, picture: SourcePicture) -> None:
        if picture.size > LARGEST_PICTURE:
            return self._skip(picture, f"That picture is over {LARGEST_PICTURE // MB} MB. Scale it down.")
        try:
            saved = picture.read()
        except Refused as cause:
            return self._skip(picture, cause.detail)
        if not _BEGINS_WELL.match(saved):
            return self._skip(picture, f"That file is not a {KINDS} picture.")
        self.digests[picture.key] = digest(saved)

    def _skip(self, picture: SourcePicture, reason: str) -> None:
        self.skipped.append(Remark(picture.name, reason))
        self.digests.pop(picture.key, None)

    def new(self) -> list[SourcePicture]:
        return [self.wanted[key] for key, each in self.digests.items() if each not in self.ids]

    def rehearse(self) -> None:
        for picture in [each for each in self.new() if each.size <= MB][:OPENED_IN_A_PREVIEW]:
            try:
                clean_image(picture.read())
            except Unreadable as cause:
                self._skip(picture, str(cause))
        for place, picture in enumerate(self.new(), start=1):
            self.ids[self.digests[picture.key]] = -place

    def take_in(self, picture: SourcePicture, backstage: Backstage) -> None:
        """Straight into the campaign, as nobody is served a picture until a row points to it."""
        file_digest = self.digests[picture.key]
        stored = Picture.objects.filter(campaign=self.campaign_id, source_digest=file_digest)
        # A copy of it, or another import of the same, may have brought it meanwhile.
        picture_id = stored.values_list("id", flat=True).first()
        if picture_id is None:
            try:
                image = clean_image(picture.read())
            except Unreadable as cause:
                return self._skip(picture, str(cause))
            if image.reduced:
                size = f"{image.width:,} by {image.height:,}"
                self.warnings.append(Remark(picture.name, f"It is too large, and is scaled to {size}."))
            with backstage.turn():
                picture_id = stored.values_list("id", flat=True).first()
                if picture_id is None:
                    columns = image.columns | {"source_digest": file_digest}
                    picture_id = stored.create(campaign_id=self.campaign_id, **columns).pk
        self.ids[file_digest] = picture_id


def clear_unused(campaign_id: int | None = None) -> None:
    """Delete the pictures of imports that failed or were undone. For one campaign, or all."""
    # A campaign that is still arriving from its file gets its pictures before the rows that point to them.
    unused = Picture.objects.filter(campaign__in=Member.seated_campaigns()).exclude(source_digest="")
    if campaign_id:
        unused = unused.filter(campaign=campaign_id)
    for model in apps.get_models():
        for column in model._meta.concrete_fields:
            if issubclass(model, GameRow) and column.related_model is Picture:
                pointing = model._default_manager.filter(**{f"{column.name}__isnull": False})
                unused = unused.exclude(pk__in=pointing.values(column.name))
    for each in set(unused.values_list("campaign", flat=True)):
        # An undo could point a row back at one of these.
        history = Entry.objects.filter(campaign=each, undone=False, touched__contains=" picture:")
        touched = history.exclude(kind=TableEntry.UNDO).values_list("touched", flat=True)
        remembered = {key for keys in touched.iterator() for key in keys.split()}
        for picture_id in list(unused.filter(campaign=each).values_list("id", flat=True)):
            if f"picture:{picture_id}" not in remembered:
                with writing():
                    lock_campaign(each)
                    if Job.under_way().filter(campaign=each).exists():
                        break
                    unused.filter(pk=picture_id).only("pk").delete()
                give_way()
