"""Pages that come back to the campaign that exported them. They are known by their `seal.Stamp`."""

from wiki.links import handle
from wiki.models import Note
from wiki.moving.importer.origins import wording_of
from wiki.moving.seal import identity_of
from wiki.moving.shapes import Source, SourcePage


def own_pages(source: Source, campaign_id: int) -> dict[str, Note]:
    """By the key of its file. Once all of them are removed here, there are none, and they come afresh."""
    stamped = [(page, page.stamp) for page in source.pages if page.stamp]
    if not stamped:
        return {}
    notes = Note.objects.filter(campaign=campaign_id).defer(*Note.derived)
    ids = {identity_of(campaign_id, each): each for each in notes.values_list("id", flat=True)}
    here = notes.in_bulk([ids[stamp.identity] for _, stamp in stamped if stamp.identity in ids])
    claims = [(page, here[ids[stamp.identity]]) for page, stamp in stamped if stamp.identity in ids]
    # A file that was copied to begin another page has the same stamp, under another name.
    claims.sort(key=lambda claim: handle(claim[0].title) == claim[1].handle)
    keys = {note.id: page.key for page, note in claims}
    return {} if all(note.gone for note in here.values()) else {key: here[each] for each, key in keys.items()}


def is_unchanged(here: Note, page: SourcePage) -> bool:
    """The file has nothing to bring. Its title is its name, which the checksum leaves out."""
    assert page.stamp
    return (
        page.stamp.is_intact and page.title == here.title and wording_of(here).startswith(page.stamp.wording)
    )


def why_kept(here: Note, page: SourcePage) -> str:
    assert page.stamp
    if not page.stamp.wording:
        return "It is from a players' edition of this campaign, which lacks the GM's part, so it is kept."
    if not wording_of(here).startswith(page.stamp.wording):
        return "It has changed here since this export, so it is kept as it is. Export again to edit it."
    if page.private and not here.hidden:
        return "Its file marks it private, but players see it here. It is kept until you hide it."
    return ""
