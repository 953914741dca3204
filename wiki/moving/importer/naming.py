"""The ranks of the names that arrive, and what a link must say to reach its page. See `wiki.claims`."""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from campaign.models import Member
from wiki.finder import Finder
from wiki.links import handle, spelled
from wiki.models import Note, NoteName
from wiki.targets import surroundings


class Names:
    """A name that leads somewhere already goes on doing so, and the newcomer's links carry its mark.

    A rank is the number of an entry. Twins that arrive together each have another, from `first` on.
    """

    def __init__(self, gm: Member, first: int) -> None:
        self._finder, self._first = Finder(gm), first
        # By handle, how many pages of the import take that name.
        self.taken: Counter[str] = Counter()
        self._in_use = _names_in_use(gm)

    def prepare(self, names: Iterable[str]) -> None:
        self._finder.prepare(typed for name in names for typed in (name, spelled(name)))

    def claim(self, note: Note, name: str) -> None:
        """Rank this name of a page, unless it has it already."""
        folded = handle(name)
        if any(holder.id == note.id for holder in self._finder.holders(folded)) or folded in note.claims:
            return
        number = self._first + self.taken[folded]
        note.claims = note.claims | {folded: -number if self._is_free(name) else number}
        self.taken[folded] += 1

    def _is_free(self, name: str) -> bool:
        return not (self.taken[handle(name)] or self._finder.find(name) or self._finder.find(spelled(name)))

    def has_twin(self, note: Note) -> bool:
        """Whether anything else answers to its title. Ask once every name has been claimed."""
        title, rank = spelled(note.title), note.claims.get(note.handle, 0)
        holders = self._finder.holders(note.handle)
        if len(holders) + self.taken[note.handle] > 1:
            return True
        return self._finder.page_id(title) != note.id if holders else rank > 0

    def target(self, note: Note) -> str:
        """Even the first of twins gets a mark, or a player who sees only the second would be led there."""
        if not self.has_twin(note):
            return spelled(note.title)
        number = abs(note.claims.get(note.handle, 0))
        if sum(abs(holder.rank) == number for holder in self._finder.holders(note.handle)) > 1:
            return self._finder.link_text(note)
        return self._marked(note.title, number)

    def dead_end(self, title: str) -> str:
        """For a link to a page that does not arrive. No other page of that name may catch it."""
        holders = self._finder.holders(handle(title))
        if not holders and not self.taken[handle(title)]:
            return spelled(title)
        held = {abs(holder.rank) for holder in holders}
        return self._marked(title, next(number for number in count() if number not in held))

    def _marked(self, title: str, number: int) -> str:
        """A link may have ".md" before its mark. It needs that where the plain form would read as a title."""
        plain = f"{spelled(title)}~{number}"
        is_a_title = self.taken[handle(plain)] or self._finder.holders(handle(plain))
        return f"{spelled(title)}.md~{number}" if is_a_title or title.lower().endswith(".md") else plain

    def any_taken_since(self) -> bool:
        """Whether a page, a Hero or a scene has meanwhile got one of the names that were ranked here."""
        return any(self.taken[name] for name, _, _ in _names_in_use(self._finder.viewer) - self._in_use)


def _names_in_use(gm: Member) -> set[tuple[str, str, int]]:
    """Each name that a link can reach, with the kind and id of what has it."""
    pages = NoteName.objects.filter(campaign=gm.campaign_id).values_list("handle", "note")
    targets = surroundings().targets(gm)
    others = {(handle(name), other.kind, other.id) for other in targets for name in other.names}
    return others | {(name, "page", note_id) for name, note_id in pages}
