"""From a vault's files to its pages and pictures."""

import re
from collections.abc import Iterator

from wiki.moving import limits
from wiki.moving.files import Decoded, Files, as_text, check_page_count, check_text_size
from wiki.moving.markdown import KEPT, rewrite, with_plain_lines
from wiki.moving.seal import callouts_under_seal
from wiki.moving.shapes import Format, Refused, Remark, Source, SourcePage, SourcePicture
from wiki.moving.sources.vault.exported import sealed_page, with_links_as_typed
from wiki.moving.sources.vault.folders import filed
from wiki.moving.sources.vault.front_matter import Swollen, split_front_matter
from wiki.moving.sources.vault.links import PAGE_FILE, Linker, key_of
from wiki.moving.sources.vault.pages import PageReader
from wiki.moving.sources.vault.paths import Paths
from wiki.text.inline import PICTURE_FILE

NOT_TEXT = "It is not text. If it is a page, save it as UTF-8."
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_CLOSING_TAG = re.compile(rf"{KEPT}|</[A-Za-z]\w{{0,10}}>")
# No database holds a NUL, and the rest would pass for our own markers.
_UNWANTED = re.compile("[\x00\ud800-\udfff\ufdd0-\ufdd3]|^\ufeff")


def read(files: Files) -> Source | None:
    notes = [file for file in files.by_path.values() if PAGE_FILE.search(file.name)]
    if not notes:
        return None
    check_page_count(len(notes))
    check_text_size(notes)
    texts = {file.path: as_text(file.read()) for file in notes}
    paths = {path for path, (text, _) in texts.items() if _is_text(text[:2_000])}
    if not paths:
        raise Refused(f"“{notes[0].name}” cannot be read. {NOT_TEXT}")
    linker = Linker(Paths(files.by_path, files.around), paths)
    warnings: list[Remark] = []
    pages = {path: _page(path, texts.pop(path), linker, warnings) for path in sorted(paths)}
    shown = [(files.by_path[path], name) for path, name in linker.pictures.items()]
    return Source(
        format=Format.MARKDOWN,
        name=files.around.rpartition("/")[2],
        pages=filed(pages, files.around),
        pictures=[
            *(SourcePicture(key_of(file.path), name, file.size, file.read) for file, name in shown),
            *linker.pasted.found.values(),
        ],
        skipped=[
            _skipped(path) for path in files.by_path if path not in paths and path not in linker.pictures
        ],
        warnings=[*warnings, *_remarks_of(linker)],
    )


def _is_text(start: str) -> bool:
    return not start.startswith("%PDF-") and len(_CONTROL.findall(start)) <= 1 + len(start) // 50


def _page(path: str, decoded: Decoded, linker: Linker, warnings: list[Remark]) -> SourcePage:
    text, encoding = decoded
    text = _UNWANTED.sub("", with_plain_lines(text))
    if not encoding.startswith(("utf", "ascii")):
        warnings.append(Remark(path, f"It is not UTF-8, so check its accents. It was read as {encoding}."))
    try:
        front = with_links_as_typed(split_front_matter(text))
    except Swollen:
        raise Refused(
            f"The front matter of “{path}” swells: its YAML aliases add more than the limit of "
            f"{limits.MOST_YAML_GROWTH:,} characters."
        ) from None
    if not front.valid:
        warnings.append(Remark(path, "Its front matter is not valid YAML, so it was read line by line."))
    elif (callouts := callouts_under_seal(text)) is not None:
        return sealed_page(path, front, callouts, linker)
    page = PageReader(path, front, linker).read()
    if _has_html(page.text):
        warnings.append(Remark(path, "It has HTML, which is shown as it was typed."))
    return page


def _has_html(text: str) -> bool:
    prose = rewrite(text, str, lambda label, block: "") if "</" in text else ""
    return any(not found["kept"] for found in _CLOSING_TAG.finditer(prose))


def _skipped(path: str) -> Remark:
    if PICTURE_FILE.search(path):
        return Remark(path, "No page shows this picture.")
    return Remark(
        path, NOT_TEXT if PAGE_FILE.search(path) else "It is neither a Markdown page nor a picture."
    )


def _remarks_of(linker: Linker) -> Iterator[Remark]:
    for page, names in linker.missing.items():
        first, *more = dict.fromkeys(names)
        others = f", and {len(more):,} more" if more else ""
        yield Remark(page, f"It shows a picture that is not among the files. That is “{first}”{others}.")
    for label, count in linker.plug_ins.most_common():
        blocks = "There is 1 block" if count == 1 else f"There are {count:,} blocks"
        yield Remark(label, f"What a plug-in drew is kept as folded code. {blocks} of {label}.")
