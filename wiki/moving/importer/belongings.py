"""The secrets and pictures of a page that arrives, set against those that it has."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from campaign.models import Change, GameRow, Member
from wiki.links import LINK, handle
from wiki.models import Note, NotePicture, Pin, Secret
from wiki.moving.importer.fitting import storable
from wiki.moving.importer.origins import digest
from wiki.moving.importer.pictures import Gallery
from wiki.moving.shapes import SourcePage, SourceSecret
from wiki.services.pictures import possible_names
from wiki.text.parsing import named_in, plain_words


def change_of(row: GameRow, **after: object) -> list[Change]:
    """None if the row is so already."""
    after = {column: value for column, value in after.items() if getattr(row, column) != value}
    before = {column: getattr(row, column) for column in after}
    return [{"row": row.key, "before": before, "after": after}] if after else []


@dataclass
class Belongings:
    new_secrets: list[Secret] = field(default_factory=list)
    new_pictures: list[NotePicture] = field(default_factory=list)
    new_pins: list[Pin] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.new_secrets or self.new_pictures or self.new_pins or self.changes)


class Holdings:
    """What the campaign's pages hold. `followed` are the ids of those that this import may change."""

    def __init__(self, gm: Member, gallery: Gallery, followed: Collection[int]) -> None:
        self._gm, self._gallery = gm, gallery
        self._imported = set(gallery.ids.values())
        self._secrets: dict[int, list[Secret]] = defaultdict(list)
        self._pictures: dict[int, list[NotePicture]] = defaultdict(list)
        # By handle, the pictures that will have that name.
        self._named: dict[str, set[int | None]] = defaultdict(set)
        self._names: dict[str, str] = {}
        self._shown: dict[str, tuple[str, int]] = {}
        for secret in Secret.seen_by(gm, even_gone=True).defer("words").iterator():
            if secret.note_id in followed:
                self._secrets[secret.note_id].append(secret)
        for row in NotePicture.seen_by(gm):
            if row.note_id and row.note_id in followed and row.picture_id in self._imported:
                self._pictures[row.note_id].append(row)
            else:
                self._named[handle(row.name)].add(row.picture_id)
        self._name_pictures()

    def _name_pictures(self) -> None:
        """No two get one name. A text outside its page, and a secret that is told, find a picture by that."""
        tried: dict[str, Iterable[str]] = {}
        for key, picture in self._gallery.wanted.items():
            picture_id = self.picture_id(key)
            # Each name is tried once, however many pictures ask for it.
            names = tried.setdefault(handle(picture.name), possible_names(storable(picture.name)))
            name = self._names[key] = next(
                each for each in names if self._named[handle(each)] <= {picture_id}
            )
            self._named[handle(name)].add(picture_id)
            if picture_id:
                self._shown[handle(name)] = (name, picture_id)

    def picture_id(self, key: str | None) -> int | None:
        return self._gallery.ids.get(self._gallery.digests.get(key or "", ""))

    def picture_name(self, key: str) -> str:
        return self._names.get(key, "missing picture.png")

    def with_held_secrets(self, page: SourcePage, note: Note) -> list[SourceSecret]:
        """Those that it has, and its file's others. An export may have spelled their links another way."""
        held = self._secrets[note.id]
        had = {_gist(secret.text) for secret in held}
        new = [secret.text for secret in page.secrets if _gist(secret.text) not in had]
        return [SourceSecret(text) for text in [*(secret.text for secret in held if not secret.gone), *new]]

    def belongings(self, page: SourcePage, note: Note, *, hidden: bool) -> Belongings:
        found = Belongings()
        staying = self._match_secrets(found, page, note, hidden=hidden)
        self._match_pictures(found, page, note, staying)
        return found

    def _match_secrets(self, found: Belongings, page: SourcePage, note: Note, *, hidden: bool) -> list[str]:
        """One that was told, reworded or removed here stays so. Gives the texts of those that stand."""
        held, wanted = self._secrets[note.id], {digest(secret.text): secret for secret in page.secrets}
        staying = []
        for secret in held:
            is_untouched = (
                secret.hidden and not secret.known_to and digest(secret.text) == secret.source_digest
            )
            if is_untouched and not secret.gone and secret.source_digest not in wanted:
                found.changes += change_of(secret, gone=True, source_digest="")
            elif not secret.gone:
                staying.append(secret.text)
        had = {*(secret.source_digest for secret in held), *map(digest, staying)}
        found.new_secrets = [
            Secret(text=secret.text, hidden=hidden or not secret.told, source_digest=text_digest)
            for text_digest, secret in wanted.items()
            if text_digest not in had
        ]
        return staying

    def _match_pictures(self, found: Belongings, page: SourcePage, note: Note, staying: list[str]) -> None:
        texts = [page.summary, page.text, *(each.value for each in page.properties)]
        public = _drawn_in(texts)
        named = _embedded_in([*texts, page.gm_note, *(secret.text for secret in page.secrets)])
        named |= {handle(self.picture_name(key)) for key in (page.main_picture, *page.pictures) if key}
        missing = {name: self._shown[name] for name in sorted(named) if name in self._shown}
        still_named = _embedded_in(staying) | named
        for row in self._pictures[note.id]:
            name = handle(row.name)
            if name in missing and missing[name][1] == row.picture_id:
                del missing[name]
            elif (name in self._shown and self._shown[name][1] != row.picture_id) or name not in still_named:
                found.changes += change_of(row, gone=True)
                continue
            found.changes += change_of(row, in_text=name in public)
        found.new_pictures = [
            NotePicture(name=name, handle=folded, picture_id=picture_id, in_text=folded in public)
            for folded, (name, picture_id) in missing.items()
        ]


def _embedded_in(texts: Iterable[str]) -> set[str]:
    """Without a parse, so it may hold too many."""
    links = (inside for text in texts if "![[" in text for inside in LINK.findall(text))
    return {handle(inside.partition("|")[0].rstrip("\\")) for inside in links}


def _drawn_in(texts: Iterable[str]) -> set[str]:
    """A name in code does not count, or a player could open that picture by taking the backticks away."""
    return {handle(each.name) for text in texts if "![[" in text for each in named_in(text).pictures}


def _gist(text: str) -> tuple[str, ...]:
    return plain_words(text), *sorted(_drawn_in([text]))
