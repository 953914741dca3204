"""Writing a play session up."""

from collections.abc import Sequence

from boonkeeper.screens.sessions.draft import draft_of, drafted_lines
from campaign.errors import BadInput
from campaign.models import PlaySession
from campaign.recording.edits import edit, require_current
from campaign.recording.guards import require_gm
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action
from campaign.services.sessions import correct_session, names_of, next_number
from campaign.summaries import summary_of
from campaign.web.fields import NoteText
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import listed
from wiki.text.secrets import split_secrets

# What only the GM sets, as a refusal names it.
GMS_TO_SET = {
    "played_on": "set a play session's date",
    "gm_note": "write a private note on a play session",
    "absent": "mark who is absent",
    "number": "renumber a play session",
}
WHAT_IS_EDITED = {"title": "title", "summary": "summary", "played_on": "date"}


@action()
def edit_session(
    act: Action,
    session_id: int,
    *,
    version: int | None = None,
    absent: Sequence[int] | None = None,
    number: int | None = None,
    finished: bool | None = None,
    **texts: str,
) -> PlaySession:
    """Edit a play session. Any member can set its `title` and `summary`, and the rest is the GM's."""
    session = act.get(PlaySession, session_id)
    sent = texts.keys() | {
        name for name, value in (("absent", absent), ("number", number)) if value is not None
    }
    for name in sorted(sent & GMS_TO_SET.keys()):
        require_gm(act.member, GMS_TO_SET[name])
    before = _copy_of(session)
    was = before.number
    texts = _changes_among(act, session, _with_secrets_moved(act, session, texts), version)
    about = {"playsession": session.id}
    # Apart from the rest, so that the table's entry tells nothing of it.
    if "gm_note" in texts and edit(act, session, {"gm_note": texts.pop("gm_note")}):
        text = f"{act.member.name} edits their note on play session {was}."
        act.log(TableEntry.SESSION_EDITED, text, data=about, hidden=True)
    edited = edit(act, session, texts)
    if "summary" in edited:
        session.drafted_lines = drafted_lines(before, session.summary)
    changes = correct_session(act, session, absent, number) if sent & {"absent", "number"} else []
    if finished is None:
        finished = "summary" in edited and not (before.summary or before.written_in)
    if finished:
        act.notes += changes
        titled = f", “{session.peek('title')}”" if session.peek("title") else ""
        text = f"{act.member.name} finishes the summary of play session {was}{titled}."
        act.log(TableEntry.SUMMARY_FINISHED, text, data=about)
    elif edited or changes:
        if edited:
            changes.insert(
                0, f"{act.member.name} edits its {listed(WHAT_IS_EDITED[name] for name in edited)}"
            )
        act.log(TableEntry.SESSION_EDITED, f"Play session {was}: {'; '.join(changes)}.", data=about)
    return session


def _changes_among(
    act: Action, session: PlaySession, texts: dict[str, str], version: int | None
) -> dict[str, str]:
    """The texts to set. It refuses if someone else has changed one of them since `version`."""
    texts, stored = dict(texts), session.peek("summary")
    readable = summary_of(_copy_of(session)) if "summary" in texts else ""
    if "summary" in texts and texts["summary"] == (readable if stored else draft_of(_copy_of(session)).text):
        # It is sent back as it was read. So a draft goes on following play, and what is left out can return.
        del texts["summary"]
    # A conflict quotes the present summary, which must be as its readers get it.
    as_read = {"summary": lambda summary: readable if summary == stored else summary}
    require_current(act, session, texts, version, as_read)
    return texts


def _copy_of(session: PlaySession) -> PlaySession:
    """For drafting, which decides nothing: what it reads must not stand in the way of any undo."""
    return PlaySession(id=session.id, campaign_id=session.campaign_id, **session.state())


def _with_secrets_moved(act: Action, session: PlaySession, texts: dict[str, str]) -> dict[str, str]:
    """As on a page, what the GM marks as secret is cut out of the summary. Here it goes to their note."""
    if "summary" not in texts:
        return texts
    summary = "\n".join(texts["summary"].splitlines())
    public, secrets = split_secrets(summary) if act.member.is_gm else (summary, [])
    if not secrets:
        return texts | {"summary": summary}
    note = "\n\n".join([texts.get("gm_note", session.peek("gm_note")), *secrets]).strip()
    if len(note) > NoteText.longest:
        raise BadInput("summary", "Its secret passages would make your note too long.")
    return texts | {"summary": public.strip(), "gm_note": note}


@action(gm=True)
def write_in_session(act: Action, *, number: int, absent: Sequence[int] = (), **texts: str) -> PlaySession:
    """Write in a play session that was played away from here. It starts nothing, and ages nothing."""
    if PlaySession.seen_by(act.member).filter(number=number).exists():
        raise Refusal(
            RefusalCode.SESSION_NUMBER_USED, f"Play session {number} has a page already. Edit that."
        )
    # Before the first one here, a group can bring any number of them.
    if act.session and number > act.session:
        is_open = PlaySession.seen_by(act.member).filter(open=True).exists()
        highest = act.session - 1 if is_open else next_number(act.member)
        if number > highest:
            raise BadInput(
                "number",
                f"Play session {number} is still to come. "
                f"To make room for earlier ones, first give play session {act.session} a higher number.",
            )
    names_of(act, absent)
    session = PlaySession(number=number, open=False, written_in=True, absent=list(absent))
    for column, text in _with_secrets_moved(act, session, texts).items():
        setattr(session, column, text)
    act.add(session)
    text = f"{act.member.name} writes in play session {number}."
    act.log(TableEntry.SESSION_WRITTEN_IN, text, data={"playsession": session.id})
    return session
