"""The reader of Kanka's JSON export."""

from wiki.moving.files import Files, check_page_count
from wiki.moving.shapes import Format, Refused, Source
from wiki.moving.sources.kanka.export import Entry, Export, find_root
from wiki.moving.sources.kanka.pages import page_of
from wiki.moving.sources.kanka.rows import Row


def read(files: Files) -> Source | None:
    root = find_root(files)
    if root is None:
        return None
    export = Export(files, root)
    if not export.entries and export.skipped:
        first = export.skipped[0]
        raise Refused(f"That export of Kanka's has no entry that can be read. “{first.name}”: {first.reason}")
    check_page_count(len(export.entries))
    campaign = export.campaign
    entries = list(export.entries.values())
    # The campaign's own description, which later versions keep apart.
    about = campaign.row("description")
    if text := campaign["entry"] or about["description"] or about["entry"]:
        entity = Row(
            {"name": campaign["name"], "entry": text, "tooltip": campaign["excerpt"] or about["excerpt"]}
        )
        entries.append(Entry("campaign", "note", "", Row({}), entity))
    pages = [page_of(export, entry) for entry in entries]
    return Source(
        format=Format.KANKA,
        name=campaign.plain("name")[:200],
        identity=campaign["id"][:200],
        pages=pages,
        pictures=[*export.pictures.values(), *export.inline_pictures.found.values()],
        skipped=export.skipped,
        warnings=export.warnings + export.inline_pictures.warnings(),
    )
