"""Who gets a name that several things have, so that a link that works keeps its target.

Each name of a page has a rank, which is fixed when the page takes it, and a link leads to the lowest that its
reader may see. Whatever is no page has rank 0, and so has a name that was stored without one. A page that
takes a name in entry 57 gets -57 if no link can be led astray by that, and otherwise 57.
"""

from campaign.models import Member, Role
from campaign.recording.recorder import Action
from wiki.finder import Finder, links_seen_by
from wiki.links import handle, readings, stem
from wiki.models import Note, NoteName
from wiki.targets import surroundings
from wiki.text.parsing import named_in


def stake(act: Action, note: Note) -> None:
    """Call it once a page's title and other names are set, and before the entry is logged."""
    had = set(NoteName.objects.filter(note=note.pk).values_list("handle", flat=True)) if note.pk else set()
    names = {handle(name): name for name in [*note.other_names, note.title]}
    kept = {*names, *note.aliases.split("\n"), *note.gm_aliases.split("\n")}
    claims = {name: rank for name, rank in note.claims.items() if name in kept}
    all_seeing = Finder(Member(id=0, campaign=act.campaign, role=Role.GM))
    new = {name: typed for name, typed in names.items() if name not in had}
    all_seeing.prepare(new.values())
    for name, typed in new.items():
        is_free = all_seeing.find(typed) is None
        # Whether a secret text uses a name must not show in what a player's page does.
        may_take = act.member.is_gm and name == note.handle
        goes_first = is_free or (may_take and _is_spare(all_seeing, name))
        claims[name] = -act.seq if goes_first else act.seq
    note.claims = claims


def _is_spare(finder: Finder, name: str) -> bool:
    """It is no page's title, and no text links to it: an old title, say, or the name of a scene."""
    if any(handle(holder.title) == name for holder in finder.holders(name)):
        return False
    typed = list(links_seen_by(finder.viewer).filter(handle=stem(name)).values_list("title", flat=True))
    texts = [mention.text for mention in surroundings().mentions(finder.viewer, [stem(name)])]
    for text in [*texts, *surroundings().said(finder.viewer, stem(name))]:
        typed += [link.target for link in named_in(text).links]
    return not any(reading.name == name for target in set(typed) for reading in readings(target))
