"""The files of a Kanka export, and its entries by each of their ids."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from wiki.moving.files import File, Files, check_text_size
from wiki.moving.shapes import Refused, Remark, SourcePicture
from wiki.moving.sources.copying import Copying
from wiki.moving.sources.inline_pictures import InlinePictures
from wiki.moving.sources.kanka.rows import Row
from wiki.moving.sources.values import NotJson, json_in
from wiki.text.inline import PICTURE_FILE

# In the order of `entity.type_id`, from 1: each module, its folder, and the kind of its pages.
MODULES = {
    "character": ("characters", "person"),
    "family": ("families", "faction"),
    "location": ("locations", "place"),
    "organisation": ("organisations", "faction"),
    "item": ("items", "item"),
    "note": ("notes", "lore"),
    "event": ("events", "lore"),
    "calendar": ("calendars", "lore"),
    "race": ("races", "lore"),
    "quest": ("quests", "thread"),
    "journal": ("journals", "lore"),
    "tag": ("tags", "other"),
    "dice_roll": ("dice_rolls", "other"),
    "conversation": ("conversations", "other"),
    "attribute_template": ("attribute_templates", "other"),
    "ability": ("abilities", "lore"),
    "map": ("maps", "place"),
    "timeline": ("timelines", "lore"),
    "bookmark": ("bookmarks", "other"),
    "creature": ("creatures", "lore"),
}
_BY_FOLDER = {folder: module for module, (folder, _) in MODULES.items()}
_BY_TYPE = {str(number): module for number, module in enumerate(MODULES, 1)}
_MARKDOWN_ENTRY = re.compile(r"[^/]++/[^/]*_\d++\.md")


@dataclass(frozen=True)
class Entry:
    key: str
    # A key of `MODULES`, or empty for a module of the campaign's own.
    module: str
    folder: str
    # What its module keeps about it, and what all modules keep.
    outer: Row
    entity: Row

    @cached_property
    def title(self) -> str:
        return self.entity.plain("name") or self.outer.plain("name") or "Untitled"

    @cached_property
    def is_private(self) -> bool:
        return self.entity.flag("is_private") or self.outer.flag("is_private")

    @property
    def is_secret_tag(self) -> bool:
        """Players do not see that an entry has it."""
        return self.is_private or self.outer.flag("is_hidden")


def find_root(files: Files) -> str | None:
    """The export's folder, with its last slash."""
    roots = [path.removesuffix(file.name) for path, file in files.by_path.items() if _is_info(file)]
    if len(roots) > 1:
        raise Refused("That holds more than one export of Kanka's. Send one at a time.")
    has_entries = any(path.endswith(".json") and _is_in_module(path) for path in files.by_path)
    if not has_entries and _is_markdown_export(files, says_so=bool(roots)):
        raise Refused(
            "That is Kanka's Markdown export, which does not say which posts and attributes are private. "
            "Export the campaign from Kanka as JSON, and send that zip."
        )
    if roots:
        return roots[0]
    return "" if has_entries and "campaign.json" in files.by_path else None


def _is_info(file: File) -> bool:
    return file.name == "info.json" and b"kanka_version" in file.start(400).replace(b"\0", b"")


def _is_in_module(path: str) -> bool:
    return path.partition("/")[0] in _BY_FOLDER


def _is_markdown_export(files: Files, *, says_so: bool) -> bool:
    pages = [path for path in files.by_path if path.endswith(".md") and "/" in path]
    if not pages or says_so:
        return bool(pages)
    is_laid_out = "index.md" in files.by_path or all(map(_is_in_module, pages))
    return "campaign.md" in files.by_path and is_laid_out and all(map(_MARKDOWN_ENTRY.fullmatch, pages))


class Export:
    def __init__(self, files: Files, root: str) -> None:
        self.skipped: list[Remark] = []
        self.warnings: list[Remark] = []
        self.campaign = Row({})
        # By `entity.id`, which counts across all modules.
        self.entries: dict[str, Entry] = {}
        # By a gallery's uuid, or else by path.
        self.pictures: dict[str, SourcePicture] = {}
        self.secret_pictures: set[str] = set()
        self.inline_pictures = InlinePictures()
        self.copying = Copying()
        inside = {
            path.removeprefix(root): file for path, file in files.by_path.items() if path.startswith(root)
        }
        texts = {path: file for path, file in inside.items() if path.endswith(".json")}
        check_text_size(texts.values())
        for path, file in inside.items():
            if PICTURE_FILE.search(path):
                self._add_picture(path, file, texts.get(f"{path.rpartition('.')[0]}.json"))
            elif path not in texts:
                self.skipped.append(Remark(path, "It is neither an entry nor a picture."))
            elif path == "campaign.json":
                self.campaign = self._read(path, file) or self.campaign
            elif path != "info.json" and not path.startswith(("gallery/", "settings/")):
                self._add_entry(path, file)
        self._index()

    def _read(self, path: str, file: File) -> Row | None:
        try:
            return Row(json_in(file.text()))
        except NotJson as fault:
            self.skipped.append(Remark(path, f"It cannot be read. Its JSON {fault}."))
        except Refused as damage:
            self.skipped.append(Remark(path, f"It cannot be read. {damage.detail}"))
        return None

    def _add_picture(self, path: str, file: File, about: File | None) -> None:
        stem, _, ending = file.name.rpartition(".")
        key, name = stem if path.startswith("gallery/") else path, file.name
        if about is not None and path.startswith("gallery/"):
            row = self._read(about.path, about)
            if row is None or row.is_secret:
                self.secret_pictures.add(key)
            if row is not None and row.plain("name"):
                name = f"{PICTURE_FILE.sub('', row.plain('name')).replace('/', ' ')}.{ending}"
        self.pictures[key] = SourcePicture(key, name, file.size, file.read)

    def _add_entry(self, path: str, file: File) -> None:
        if (outer := self._read(path, file)) is None:
            return
        entity = outer.row("entity")
        # A module of the campaign's own is in a folder such as "deities_31".
        folder = re.sub(r"_\d+$", "", path.partition("/")[0]) if "/" in path else ""
        if not entity["name"] and not entity["id"]:
            self.skipped.append(Remark(path, "It is no entry, as it has no “entity”."))
            return
        key = entity["id"] if entity["id"].isdecimal() and len(entity["id"]) < 20 else path
        if key in self.entries:
            self.warnings.append(
                Remark(
                    path,
                    f"Another entry has its id. Links lead to that one, “{self.entries[key].title[:200]}”.",
                )
            )
            key = path
        module = _BY_FOLDER.get(folder) or _BY_TYPE.get(entity["type_id"], "")
        self.entries[key] = Entry(key, module, folder.replace("_", " ").capitalize(), outer, entity)

    def _index(self) -> None:
        self._by_module: dict[tuple[str, str], Entry] = {}
        # Each by its own id, with the entry that it belongs to.
        self.posts: dict[str, tuple[Entry, Row]] = {}
        self.attributes: dict[str, tuple[Entry, Row]] = {}
        self.assets: dict[str, tuple[Entry, Row]] = {}
        # By a character's outer id, the rows in which groups list it.
        self.listed_in: dict[str, list[Row]] = defaultdict(list)
        for entry in self.entries.values():
            self._by_module.setdefault((entry.module, entry.outer["id"] or entry.entity["entity_id"]), entry)
            for index, name in (
                (self.posts, "posts"),
                (self.attributes, "entityAttributes"),
                (self.assets, "assets"),
            ):
                index.update((row["id"], (entry, row)) for row in entry.entity.rows(name) if row["id"])
            for member in entry.outer.rows("members", "pivotMembers", "pivot_members"):
                self.listed_in[member["character_id"]].append(member)

    def in_module(self, module: str, outer_id: str) -> Entry | None:
        """By the outer id, which counts within a module."""
        return self._by_module.get((module, outer_id)) if outer_id else None

    def picture_of(self, row: Row, uuid: str = "image_uuid", path: str = "image_path") -> str | None:
        return next((key for key in (row[uuid], row[path]) if key in self.pictures), None)
