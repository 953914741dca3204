"""A page's secrets: writing them, telling them, and taking them back."""

from collections.abc import Sequence

from campaign.models import Entry, Member
from campaign.recording.edits import edit
from campaign.recording.recorder import Action, action
from campaign.recording.secrecy import take_back_from
from rulebook.refusal import Refusal, RefusalCode
from wiki.kinds import SecretEntry
from wiki.limits import LONGEST_SECRET, MOST_SECRETS
from wiki.models import Note, Secret
from wiki.services.access import keep_from, let_know, recipients, whom
from wiki.text.parsing import plain_words


@action(gm=True)
def write_secret(act: Action, note_id: int, *, text: str) -> Secret:
    """Give a page a secret. Nobody knows it until it is told."""
    return keep_secret(act, act.get(Note, note_id), text)


def keep_secret(act: Action, note: Note, text: str) -> Secret:
    (secret,) = add_secrets(act, note, [text])
    _log_for_gm(act, secret, SecretEntry.SECRET_WRITTEN, "writes")
    return secret


def add_secrets(act: Action, note: Note, texts: Sequence[str]) -> list[Secret]:
    """Those that there is no room for join the last one, so that a page with many can still be saved."""
    if not texts:
        return []
    room = MOST_SECRETS - Secret.seen_by(act.member).filter(note=note.id).count()
    if len(texts) > room:
        last = "\n\n".join(texts[room - 1 :])
        if room < 1 or len(last) > LONGEST_SECRET:
            raise Refusal(RefusalCode.TOO_MANY, f"A page holds at most {MOST_SECRETS} secrets.")
        texts = [*texts[: room - 1], last]
    return [act.add(Secret(note_id=note.id, text=text)) for text in texts]


@action(gm=True)
def edit_secret(act: Action, secret_id: int, *, text: str, version: int | None = None) -> Secret:
    """Reword a secret. Whoever knows it finds the new words on the page, and the old in their history."""
    secret = _standing(act, secret_id)
    if edit(act, secret, {"text": text}, version):
        _log_for_gm(act, secret, SecretEntry.SECRET_EDITED, "rewords")
    return secret


@action(gm=True)
def remove_secret(act: Action, secret_id: int) -> None:
    """Remove a secret. It also leaves the history of whoever was told."""
    secret = _standing(act, secret_id)
    secret.gone = True
    was_told = keep_from(act, secret, None)
    entry = _log_for_gm(act, secret, SecretEntry.SECRET_REMOVED, "removes")
    if was_told:
        take_back_from(entry, secret)


@action(gm=True)
def reveal_secret(act: Action, secret_id: int, *, to: Sequence[int] | None = None) -> Secret:
    """Tell a secret to the table, or to chosen players. It goes into their history, and reveals no page."""
    secret = _standing(act, secret_id)
    told = let_know(secret, recipients(act, to))
    if told == []:
        return secret
    data = {"secret": secret.id}
    if _all_can_see(act.follow(Note, secret.note_id), told):
        data["note"] = secret.note_id
    act.log(
        SecretEntry.SECRET_REVEALED,
        f"{act.member.name} tells {whom(told)} a secret: “{' '.join(plain_words(secret.text).split())}”",
        data=data,
        hidden=told is not None,
        audience=[player.id for player in told or ()],
    )
    return secret


@action(gm=True)
def hide_secret(act: Action, secret_id: int, *, to: Sequence[int] | None = None) -> Secret:
    """Take a secret back from everyone, or from the players in `to`. It leaves their history too."""
    secret = _standing(act, secret_id)
    players = recipients(act, to)
    if keep_from(act, secret, players):
        entry = _log_for_gm(act, secret, SecretEntry.SECRET_HIDDEN, f"takes back from {whom(players)}")
        take_back_from(entry, secret)
    return secret


def _standing(act: Action, secret_id: int) -> Secret:
    """A secret of a page that has not been removed."""
    secret = act.get(Secret, secret_id)
    act.get(Note, secret.note_id)
    return secret


def _all_can_see(note: Note, players: list[Member] | None) -> bool:
    if not note.hidden:
        return True
    return players is not None and all(player.id in note.peek("known_to") for player in players)


def _log_for_gm(act: Action, secret: Secret, kind: SecretEntry, deed: str) -> Entry:
    note = act.follow(Note, secret.note_id)
    text = f"{act.member.name} {deed} a secret of “{note.peek('title')}”."
    return act.log(kind, text, data={"secret": secret.id, "note": note.id}, hidden=True)
