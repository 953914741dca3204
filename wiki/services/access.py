"""Who may change a page, and who knows of a page or a secret."""

from collections.abc import Sequence

from campaign.errors import BadInput
from campaign.models import Member, Role
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action
from wiki.models import Note, Secret


def editable(act: Action, note_id: int) -> Note:
    """The page that the path names, if this member may change it."""
    note = act.get(Note, note_id)
    if not act.member.is_gm and note.locked:
        require_gm(act.member, "change a locked page")
    return note


def players_among(act: Action, member_ids: Sequence[int], field: str) -> list[Member]:
    """A GM knows everything already, and is passed over."""
    act.load(Member, pk__in=member_ids)
    members = [act.named(Member, member_id, field) for member_id in member_ids]
    return [member for member in members if not member.is_gm]


def recipients(act: Action, to: Sequence[int] | None) -> list[Member] | None:
    """None for the table. An empty choice is refused, as taking it for the table would give a secret away."""
    if to is None:
        return None
    if players := players_among(act, to, "to"):
        return players
    raise BadInput("to", "Choose at least one player, or leave “to” out for the whole table.")


def let_know(row: Note | Secret, players: list[Member] | None) -> list[Member] | None:
    """Gives those to whom it is news: some players, which may be none, or None for the table."""
    if not row.hidden:
        return []
    if players is None:
        row.hidden, row.known_to = False, []
        return None
    newcomers = [player for player in players if player.id not in row.known_to]
    row.known_to = sorted([*row.known_to, *(player.id for player in newcomers)])
    return newcomers


def keep_from(act: Action, row: Note | Secret, players: list[Member] | None) -> bool:
    """Make it a secret from these players, or from all. False if it was one already."""
    before = (row.hidden, row.known_to)
    if players is None:
        row.known_to = []
    else:
        seated = Member.seen_by(act.member).filter(role=Role.PLAYER).values_list("id", flat=True)
        knew = row.known_to if row.hidden else seated
        row.known_to = sorted(set(knew) - {player.id for player in players})
    row.hidden = True
    return (row.hidden, row.known_to) != before


def whom(players: list[Member] | None) -> str:
    """For an entry's sentence. Those who read it do not learn who else was chosen."""
    if players is None:
        return "the table"
    return players[0].peek("name") if len(players) == 1 else "chosen players"
