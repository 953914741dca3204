"""One search over all that a campaign has written."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from boonkeeper.screens.search.excerpts import Excerpt, excerpt
from campaign.models import Entry, GameRow, Member, PlaySession
from campaign.recording.history import list_history
from campaign.search import holding, searchable, terms_of
from campaign.summaries import summaries_of
from frameworks.models import Character
from heroes.models import Hero, Quest
from scenes.models import Scene
from wiki.models import Note, Secret
from wiki.queries.finding import pages_holding
from world.models import FactStatus
from world.queries.facts import list_facts

MOST_OF_EACH = 20
# These rows are few, and a Hero's changes with each roll. So they have no index, and are folded as they
# are read. Of each one's columns, the first is its name.
READ_AS_THEY_ARE: dict[type[GameRow], tuple[str, ...]] = {
    Scene: ("title", "place", "description", "gm_note"),
    Hero: (
        "name",
        "high_concept",
        "trouble",
        "first_impression",
        "vice",
        "anchor",
        "strength",
        "ambition",
        "upheaval",
        "notes",
        "gm_note",
    ),
    Character: ("name", "description", "gm_note"),
    Quest: ("name", "goal"),
}


@dataclass(frozen=True)
class Hit:
    row: GameRow | Entry
    # What the viewer can read of it.
    text: str
    terms: list[str]

    @cached_property
    def excerpt(self) -> Excerpt:
        return excerpt(self.text, self.terms)


@dataclass(frozen=True)
class Found:
    notes: list[Hit] = field(default_factory=list)
    scenes: list[Hit] = field(default_factory=list)
    sessions: list[Hit] = field(default_factory=list)
    heroes: list[Hit] = field(default_factory=list)
    characters: list[Hit] = field(default_factory=list)
    quests: list[Hit] = field(default_factory=list)
    facts: list[Hit] = field(default_factory=list)
    history: list[Hit] = field(default_factory=list)
    # The kinds that have more hits than are given.
    more: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def fact_rows(self) -> list[GameRow | Entry]:
        return [hit.row for hit in self.facts]

    @property
    def entries(self) -> list[GameRow | Entry]:
        return [hit.row for hit in self.history]


def search_campaign(member: Member, *, q: str = "") -> Found:
    """Search pages, scenes, play sessions, Heroes, characters, Quests, Facts and the history.

    Gives 20 of each. The lists of pages, Facts and the history take `q` too, and page on.
    """
    terms = terms_of(q)
    if not terms:
        return Found()
    # One more than is given tells whether there are more.
    most = MOST_OF_EACH + 1
    facts = list_facts(member, q=q).exclude(status=FactStatus.WITHDRAWN).reverse()[:most]
    if not member.campaign.rules.use_facts:
        facts = facts.none()
    hits = {
        "notes": _page_hits(member, pages_holding(member, q, most), q),
        "scenes": _hits_among(Scene, member, terms),
        "sessions": _session_hits(member, q),
        "heroes": _hits_among(Hero, member, terms),
        "characters": _hits_among(Character, member, terms),
        "quests": _hits_among(Quest, member, terms),
        "facts": [Hit(fact, _joined(fact.statement, fact.price), terms) for fact in facts],
        "history": [Hit(entry, entry.text, terms) for entry in list_history(member, q=q)[:most]],
    }
    more = [kind for kind, found in hits.items() if len(found) > MOST_OF_EACH]
    return Found(**{kind: found[:MOST_OF_EACH] for kind, found in hits.items()}, more=more)


def _page_hits(member: Member, notes: list[Note], query: str) -> list[Hit]:
    secrets = defaultdict(list)
    for note_id, text in (
        Secret.seen_by(member).filter(holding(query), note__in=notes).values_list("note", "text")
    ):
        secrets[note_id].append(text)
    hits = []
    for note in notes:
        properties = [f"{each['name']}: {each['value']}" for each in note.properties]
        gm_note = note.gm_note if member.is_gm else ""
        # The text goes first, as its front matter counts only there.
        hits.append(Hit(note, _joined(note.text, gm_note, *secrets[note.id], *properties), terms_of(query)))
    return hits


def _session_hits(member: Member, query: str) -> list[Hit]:
    """The latest first. The stored words only narrow it down, as they also hold lines that are left out."""
    terms, found = terms_of(query), holding(query)
    if member.is_gm:
        found |= holding(query, "gm_words")
    sessions = list(PlaySession.seen_by(member).filter(found).defer("words", "gm_words").order_by("-number"))
    summaries = summaries_of(sessions)
    texts = ((each, _joined(summaries[each.id], each.gm_note if member.is_gm else "")) for each in sessions)
    hits = (Hit(each, text, terms) for each, text in texts if _holds(_joined(each.heading, text), terms))
    return list(islice(hits, MOST_OF_EACH + 1))


def _hits_among(model: type[GameRow], member: Member, terms: list[str]) -> list[Hit]:
    """Those found by their name, and then the rest. The newest of each come first."""
    columns = [column for column in READ_AS_THEY_ARE[model] if member.is_gm or column != "gm_note"]
    by_name: dict[int, str] = {}
    by_text: dict[int, str] = {}
    for row_id, name, *texts in model.seen_by(member).reverse().values_list("id", *columns).iterator():
        if _holds(name, terms):
            by_name[row_id] = _joined(*texts)
        elif len(by_text) <= MOST_OF_EACH and _holds(_joined(name, *texts), terms):
            by_text[row_id] = _joined(*texts)
        if len(by_name) > MOST_OF_EACH:
            break
    found = dict(islice((by_name | by_text).items(), MOST_OF_EACH + 1))
    rows = model.seen_by(member).in_bulk(found)
    return [Hit(rows[row_id], text, terms) for row_id, text in found.items() if row_id in rows]


def _holds(text: str, terms: list[str]) -> bool:
    words = searchable(text)
    return all(term in words for term in terms)


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
