"""Reading a page that was exported from here. See `wiki.moving.seal`."""

from dataclasses import replace

from wiki.links import LINK, handle
from wiki.moving import seal
from wiki.moving.export.names import file_stem
from wiki.moving.shapes import SourcePage, SourceProperty, SourceSecret
from wiki.moving.sources.vault.front_matter import YES, FrontMatter, Pairs, Value, as_data, as_line, as_lines
from wiki.moving.sources.vault.links import Linker, key_of, title_of
from wiki.moving.sources.vault.pins import read_pins
from wiki.moving.terms import circumstances_from, opposition_from


def with_links_as_typed(front: FrontMatter) -> FrontMatter:
    """Each link that `seal.TYPED_AS` lists names its page as it did before the export."""
    listed = dict(front.entries).get(seal.TYPED_AS)
    if not isinstance(listed, Pairs):
        return front
    # One that is much longer than what it stands for could swell the page.
    typed = {link: was for link, was in listed.items if isinstance(was, str) and len(was) <= len(link) + 200}

    def restored(text: str) -> str:
        return LINK.sub(lambda link: typed.get(link[0].replace("\\|", "|"), link[0]), text)

    entries = [(name, restored(value) if isinstance(value, str) else value) for name, value in front.entries]
    return front._replace(entries=entries, body=restored(front.body))


def sealed_page(path: str, front: FrontMatter, callouts: int, linker: Linker) -> SourcePage:
    """Nothing is guessed. The file ends in that many `callouts`, and all before them is the page's text."""
    own = dict(front.entries)
    text, *quotes = front.body.removesuffix("\n").rsplit("\n\n", callouts)
    page = replace(
        page_from_own_keys(path, own, linker, is_intact=True),
        kind=as_line(own.get("kind", "")),
        summary=linker.line(as_line(own.get("summary", "")), path),
        tags=as_lines(own.get("tags", [])),
        other_names=as_lines(own.get("aliases", [])),
        main_picture=linker.picture(as_line(own.get("image", "")), path),
        private="private" in own,
        text=linker.text(text, path, sealed=True),
        properties=[
            SourceProperty(seal.NUMBERED.sub("", name), linker.line(as_line(value), path))
            for name, value in front.entries
            if name not in seal.OWN_KEYS
        ],
    )
    passages = ["\n".join(line[2:] for line in quote.split("\n")) for quote in quotes]
    titled = [passage.partition("]")[2].lstrip(" ") for passage in passages]
    return with_passages(page, [linker.text(passage, path, sealed=True) for passage in titled])


def page_from_own_keys(
    path: str, own: dict[str, Value], linker: Linker, *, is_intact: bool = False
) -> SourcePage:
    """The parts of it that `seal.ONLY_OURS` tell."""
    name, title = title_of(path), as_line(own.get("title", ""))
    # Otherwise the file has been renamed since.
    title_holds = title and handle(file_stem(title)) in (handle(name), handle(seal.NUMBERED.sub("", name)))
    listed = as_lines(own.get("pictures", []))
    pictures = [linker.picture(link, path, link.partition("|")[2].removesuffix("]]")) for link in listed]
    opposition = opposition_from(as_data(own["opposition"])) if "opposition" in own else None
    circumstances = circumstances_from(as_data(own["circumstances"])) if "circumstances" in own else []
    terms = {"opposition": opposition, "circumstances": circumstances}
    unsound = [key for key, sound in terms.items() if key in own and not sound]
    pins, no_pins = read_pins(own.get("pins", []), path, linker)
    kept = [f"{key}: {as_line(own[key])}" for key in unsound] + [f"pin: {as_line(each)}" for each in no_pins]
    return SourcePage(
        key=key_of(path),
        title=title if title_holds else name,
        parent=linker.page(as_line(own.get("parent", "")), path),
        pictures=list(filter(None, pictures)),
        pins=pins,
        locked=bool(YES.match(as_line(own.get("locked", "")))),
        resolved=bool(YES.match(as_line(own.get("resolved", "")))),
        opposition=opposition,
        circumstances=circumstances,
        secrets=list(map(SourceSecret, kept)),
        stamp=seal.stamp_in(as_line(own.get(seal.SEAL, "")), is_intact=is_intact),
    )


def with_passages(page: SourcePage, passages: list[str]) -> SourcePage:
    """The first line of each, which was a callout's title, may say that it is no ordinary secret."""
    notes, secrets = [], list(page.secrets)
    for passage in passages:
        title, _, rest = passage.partition("\n")
        if title == seal.RUNNING_NOTES and rest:
            notes.append(rest)
        elif title in (seal.TOLD, "") and rest:
            secrets.append(SourceSecret(rest, told=title == seal.TOLD))
        else:
            secrets.append(SourceSecret(passage))
    return replace(page, gm_note="\n\n".join(notes), secrets=secrets)
