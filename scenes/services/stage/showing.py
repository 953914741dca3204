"""Putting a page or a picture on the phones and the table display."""

from collections.abc import Sequence

from campaign.errors import BadInput
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import SceneEntry
from scenes.models import Showing
from wiki.models import Note, NotePicture
from wiki.services.access import recipients, whom
from wiki.services.notes import let_see


@action(gm=True)
def show_note(
    act: Action, note_id: int, *, to: Sequence[int] | None = None, picture: int | None = None
) -> Showing:
    """Let the table, or the players in `to`, see a page, and put it on their screens.

    With `picture`, only that is shown, and the page is not revealed.
    """
    note, players = act.get(Note, note_id), recipients(act, to)
    data = {}
    if picture is None:
        let_see(act, note, to)
        data["note"] = note.id
    elif not _has_picture(act, note, picture):
        raise BadInput("picture", f"That is not a picture of “{note.title}”.")
    audience = [player.id for player in players or ()]
    if not audience:
        clear_display(act)
    showing = act.add(
        Showing(
            note=note, picture_id=picture, hidden=bool(audience), audience=audience, on_display=not audience
        )
    )
    act.log(
        SceneEntry.SHOWN,
        f"{act.member.name} shows {whom(players)} a {'picture' if picture else 'page'}.",
        data=data | {"showing": showing.id},
        hidden=showing.hidden,
        audience=audience,
    )
    return showing


def _has_picture(act: Action, note: Note, picture_id: int) -> bool:
    in_its_texts = NotePicture.seen_by(act.member).filter(note=note.id, picture=picture_id)
    return note.peek("image_id") == picture_id or in_its_texts.exists()


def clear_display(act: Action) -> None:
    for showing in act.rows(Showing.objects.filter(campaign=act.campaign, on_display=True)):
        showing.on_display = False


@action(gm=True)
def put_away(act: Action, showing_id: int) -> Showing:
    """Take what was shown off the table display. It stays in the players' history."""
    showing = act.get(Showing, showing_id)
    if not showing.on_display:
        raise Refusal(RefusalCode.NO_CHANGE, "That is not on the table display.")
    showing.on_display = False
    text = f"{act.member.name} clears the table display."
    act.log(SceneEntry.PUT_AWAY, text, data={"showing": showing.id}, hidden=True)
    return showing
