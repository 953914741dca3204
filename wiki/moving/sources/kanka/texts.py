"""An entry's HTML becomes Markdown, and what the table could not see in Kanka becomes secrets."""

from typing import NamedTuple

from wiki.moving.markers import Marker, PageMarker, markers_in, rewritten
from wiki.moving.shapes import Remark
from wiki.moving.sources.from_html import plain, to_markdown
from wiki.moving.sources.kanka.export import Entry, Export
from wiki.moving.sources.kanka.mentions import UNKNOWN, Mentions


class Section(NamedTuple):
    markdown: str
    secret: bool = False


class Texts:
    """Gathers the secrets from all the texts of one entry."""

    def __init__(self, export: Export, entry: Entry) -> None:
        self.export, self.entry = export, entry
        self.mentions = Mentions(export)
        self.secrets: list[str] = []

    def markdown(self, html: str, *, line: bool = False) -> str:
        converted = to_markdown(self.mentions.as_links(html), self.mentions, line=line)
        self.secrets += converted.secrets
        if converted.fault:
            self.warn(converted.fault)
        return converted.text

    def warn(self, reason: str) -> None:
        self.export.warnings.append(Remark(self.entry.title, reason))

    def names_a_secret(self, markdown: str) -> bool:
        return any(map(self._is_secret, markers_in(markdown)))

    def _is_secret(self, marker: Marker) -> bool:
        if isinstance(marker, PageMarker):
            return self.export.entries[marker.key].is_private and marker.key != self.entry.key
        return marker.key in self.export.secret_pictures

    def for_the_table(self, markdown: str) -> str:
        """Kanka keeps a private entry's name from players, and a link would spell it out.

        So a line that mentions one is there twice: as players read it, and as a secret with its links.
        """
        if self.entry.is_private:
            return markdown
        lines = markdown.split("\n")
        if whole := [_out_of_its_table(line.strip()) for line in lines if self.names_a_secret(line)]:
            self.secrets.append("\n\n".join(whole))
            self.warn("It names private entries or pictures. The lines that do are kept whole in a secret.")
        return rewritten(markdown, self._veiled) if whole else markdown

    def _veiled(self, marker: Marker) -> str:
        if not self._is_secret(marker):
            return str(marker)
        return (plain(marker.words) or UNKNOWN) if isinstance(marker, PageMarker) else ""


def _out_of_its_table(line: str) -> str:
    is_row = line.startswith("| ") and line.endswith(" |")
    return " · ".join(filter(None, line[2:-2].split(" | "))) if is_row else line
