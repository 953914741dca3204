"""The web around a page, a Hero or a tag: as much of it as can be read at once."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import ceil

from django.urls import reverse

from boonkeeper.screens.relations.ties import KITH_ALONE, PAGE, Key, Tie, Ties, ids_of
from campaign.models import Member
from heroes.boon_pages import page_title_of
from wiki.models import Note
from wiki.queries.index import ROW, narrowed
from wiki.templatetags.pages import ICONS
from wiki.text.parsing import plain_words

# A web with more neighbours comes in several parts.
MOST_NODES = 100
# A tag's part has this many of its pages, to leave room for what joins them.
MOST_TAGGED = 75
# A smaller web is filled up to this with its neighbours' neighbours.
ROOMY = 24
# A neighbour with more ties than this brings none of them along: all in a city have only the city in common.
HUB = 12
MOST_TIES = 300


@dataclass
class Node:
    key: Key
    name: str
    # A page's kind, or else the key's.
    kind: str
    icon: str
    url: str
    web_url: str
    summary: str = ""
    picture: int | None = None
    hidden: bool = False
    # How many ties it is from the centre.
    steps: int = 0


@dataclass
class Web:
    """Its nodes are in order of their `steps`."""

    nodes: list[Node] = field(default_factory=list)
    ties: list[Tie] = field(default_factory=list)
    part: int = 1
    parts: int = 1
    # How many more ties there are between these nodes.
    ties_left_out: int = 0


def web_around(viewer: Member, centre: Key, part: int = 1) -> Web:
    ties = Ties(viewer)
    neighbours = list(dict.fromkeys(tie.other_than(centre) for tie in ties.touching({centre})))
    return _woven(ties, centre, neighbours, part)


def web_of_tag(viewer: Member, tag: str, part: int = 1) -> Web:
    tagged = narrowed(viewer, Note.seen_by(viewer), tag=tag).order_by("sort_key", "id")
    pages = [Key(PAGE, page) for page in tagged.values_list("id", flat=True)] if tag else []
    return _woven(Ties(viewer), None, pages, part)


def _woven(ties: Ties, centre: Key | None, nearest: list[Key], part: int) -> Web:
    steps = {centre: 0} if centre else {}
    room = MOST_NODES - 1 if centre else MOST_TAGGED
    parts = max(ceil(len(nearest) / room), 1)
    part = min(max(part, 1), parts)
    shown = nearest[(part - 1) * room : part * room]
    steps |= dict.fromkeys(shown, 1)

    def fill(keys: Iterable[Key], up_to: int) -> None:
        for key in keys:
            if len(steps) < up_to:
                steps.setdefault(key, 2)

    if len(steps) < MOST_NODES:
        around = _neighbours_of(ties, shown)
        fill((key for others in around for key in others if key in ties.people), MOST_NODES)
        if centre is None:
            fill(_shared(around), MOST_NODES)
        if parts == 1:
            fill(_in_turn([others for others in around if centre is None or len(others) <= HUB]), ROOMY)
    # A page may have been hidden between two queries.
    nodes = {node.key: node for node in _nodes(ties, list(steps))}
    for key, node in nodes.items():
        node.steps = steps[key]
    between = sorted(ties.among(nodes), key=lambda tie: steps[tie.source] + steps[tie.target])
    ordered = [nodes[key] for key in steps if key in nodes]
    return Web(ordered, between[:MOST_TIES], part, parts, len(between[MOST_TIES:]))


def _neighbours_of(ties: Ties, keys: list[Key]) -> list[list[Key]]:
    around: dict[Key, list[Key]] = {key: [] for key in keys}
    for tie in ties.touching(around):
        for end in {tie.source, tie.target} & around.keys():
            around[end].append(tie.other_than(end))
    return [list(dict.fromkeys(others)) for others in around.values()]


def _shared(around: list[list[Key]]) -> list[Key]:
    """What several have in common, such as a town or a master. The most shared come first."""
    counts = Counter(key for others in around for key in others)
    return [key for key, count in counts.most_common() if count > 1]


def _in_turn(around: list[list[Key]]) -> Iterator[Key]:
    """Each brings one neighbour in turn, so that none crowds the others out."""
    for turn in range(ROOMY):
        yield from (others[turn] for others in around if turn < len(others))


def _nodes(ties: Ties, keys: list[Key]) -> Iterator[Node]:
    for note in Note.seen_by(ties.viewer).filter(pk__in=ids_of(keys, PAGE)).only(*ROW):
        url, web_url = reverse("note", args=[note.id]), reverse("note_web", args=[note.id])
        node = Node(Key(PAGE, note.id), note.title, note.kind, ICONS[note.kind], url, web_url)
        node.summary, node.picture, node.hidden = plain_words(note.summary), note.image_id, note.hidden
        yield node
    for key in keys:
        if person := ties.people.get(key):
            url, web_url = reverse(key.kind, args=[key.id]), reverse(f"{key.kind}_web", args=[key.id])
            summary = plain_words(getattr(person, "high_concept", ""))
            yield Node(key, person.name, key.kind, "shield", url, web_url, summary, person.portrait_id)
        elif key.kind == KITH_ALONE:
            boon = ties.kith[key.id]
            url = f"{reverse('hero', args=[boon.hero_id])}#boon-{boon.id}"
            yield Node(
                key, page_title_of(boon), key.kind, "people", url, "", boon.name.partition(",")[2].strip()
            )
