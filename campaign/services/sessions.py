"""Play sessions: the evenings of a campaign."""

from campaign.models import Member, PlaySession, Role
from campaign.recorder import Action
from rulebook.wording import listed


def ensure_session(act: Action) -> None:
    """Start a play session if none is open."""
    if not act.first(PlaySession.seen_by(act.member).filter(open=True)):
        act.note(f"play session {act.session + 1} begins")
        begin_session(act, absent=[])


def begin_session(act: Action, absent: list[int]) -> PlaySession:
    for earlier in act.rows(PlaySession.seen_by(act.member).filter(open=True)):
        earlier.open = False
    act.campaign.session = act.session + 1
    session = act.add(PlaySession(number=act.campaign.session, absent=absent))
    if act.campaign.is_gnosis and act.rules.use_logos:
        players = act.rows(Member.seen_by(act.member).filter(role=Role.PLAYER))
        present = [player for player in players if player.had_hero and player.id not in absent]
        fewest = min((player.logos for player in present), default=0)
        gaining = [player for player in present if player.logos == fewest < act.rules.logos_cap]
        for player in gaining:
            player.logos += 1
        if gaining:
            act.note(f"1 Logos goes to {listed(player.name for player in gaining)}")
    return session
