"""Which entries are story and which only keep the books, and the beat of the story that each one makes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from boonkeeper.screens.chronicle import sentences
from boonkeeper.screens.chronicle.in_view import InView
from campaign.models import Entry
from campaign.recording.kinds import EntryKind
from frameworks.kinds import FrameworksEntry
from heroes.kinds import BoonEntry, ConditionEntry, HeroEntry, PropEntry, PursuitEntry
from rulebook.terms import Outcome, RollKind
from scenes.cards import TAKEN_OUT
from scenes.kinds import BoardEntry, RollEntry, SceneEntry
from scenes.models import Challenge, ChallengeStatus
from wiki.kinds import NoteEntry, SecretEntry
from world.kinds import FactEntry

SPOKEN: set[EntryKind] = {SceneEntry.NARRATION, RollEntry.FLASHBACK}
DICE: set[EntryKind] = {RollEntry.ROLL, RollEntry.ROLL_REVEALED, FrameworksEntry.CHECK}
REVEALS: set[EntryKind] = {NoteEntry.NOTE_REVEALED, SecretEntry.SECRET_REVEALED, SceneEntry.SHOWN}
# Their own sentences tell the story.
EVENTS: set[EntryKind] = {ConditionEntry.TAKEN_OUT, ConditionEntry.BROUGHT_BACK, PursuitEntry.PATH_LEFT}
# These both tell the story and change a sheet.
MILESTONES: set[EntryKind] = {
    HeroEntry.HERO_RETIRED,
    HeroEntry.HERO_RESTORED,
    PursuitEntry.PATH_COMPLETED,
    PursuitEntry.QUEST_CREATED,
    PursuitEntry.QUEST_COMPLETED,
    PursuitEntry.QUEST_ABANDONED,
}
# What a returning player would notice on a sheet.
SHEET_CHANGES: set[EntryKind] = {
    HeroEntry.XP_AWARDED,
    HeroEntry.XP_RESERVED,
    BoonEntry.BOON_BOUGHT,
    BoonEntry.BOON_RAISED,
    BoonEntry.BOON_REMOVED,
    BoonEntry.KITH_STEPPED,
    BoonEntry.EDGE_BOUGHT,
    PursuitEntry.PATH_TAKEN,
    PropEntry.PROP_ADDED,
    PropEntry.PROP_GIVEN,
    PropEntry.PROP_SACRIFICED,
    PropEntry.PROP_CONVERTED,
    PropEntry.PROP_TAKEN,
    PropEntry.PROP_DESTROYED,
}
_TURNING_POINTS = (Outcome.CRITICAL_SUCCESS, Outcome.CRITICAL_FAILURE, TAKEN_OUT)
_VERDICTS = (ChallengeStatus.OVERCOME, ChallengeStatus.LOST)


@dataclass
class Beat:
    # A "change" is to a sheet and no more. "books" is an entry's own sentence, with all its arithmetic.
    kind: Literal["speech", "roll", "event", "change", "books"]
    # As it was written for a speech, and otherwise a plain sentence that may quote links.
    text: str
    # What it tells of: the numbers of entries, and the keys of rows.
    entries: list[int]
    rows: list[str] = field(default_factory=list)
    speaker: str = ""
    # The GM speaks, as nobody in particular.
    by_narrator: bool = False
    # What was written with it: a roll's narration, or a secret.
    quoted: str = ""
    # False for a roll that settled nothing and that nobody narrated.
    decisive: bool = True
    # It belongs under "What changed" in a summary.
    lasting: bool = False
    completes_a_quest: bool = False
    verdict: tuple[Challenge, ChallengeStatus] | None = None


def beats_of(entry: Entry, steps: list[Entry], view: InView) -> Iterator[Beat]:
    """`steps` are a roll's or a check's entries from this one on. Bookkeeping gives nothing."""
    if steps:
        yield from _roll(steps, view) if "card" in entry.data else _check(steps)
    elif entry.kind in SPOKEN:
        yield _speech(entry, view)
    elif entry.kind in REVEALS:
        yield from _reveal(entry, view)
    elif entry.kind in EVENTS | MILESTONES | SHEET_CHANGES:
        yield from _on_a_sheet(entry, view)
    else:
        yield from _aside(entry, view)


def _speech(entry: Entry, view: InView) -> Beat:
    text = entry.data.get("text") or entry.text
    if entry.kind == RollEntry.FLASHBACK:
        hero = entry.text.partition(" flashes back: ")[0]
        return Beat("speech", text, [entry.seq], speaker=f"{hero}, in a flashback")
    speaker = entry.data.get("speaker", "")
    by_narrator = not speaker and entry.actor_id in view.gms
    rows = view.pages_that_speak.get(entry.seq, []) if speaker else []
    # Only a page behind a mask is named in brackets, and finding when that came off reads the later history.
    unmasking = (
        view.unmaskings.get(f"post:{entry.data['post']}", []) if rows and speaker.endswith(")") else []
    )
    numbers = [entry.seq, *unmasking]
    return Beat("speech", text, numbers, rows, speaker=speaker or entry.actor_name, by_narrator=by_narrator)


def _roll(steps: list[Entry], view: InView) -> Iterator[Beat]:
    card, numbers = steps[-1].data["card"], [step.seq for step in steps]
    challenge, rows, creates = view.around_roll(steps[0].data["roll"], card)
    text = sentences.roll_sentence(card, against=card["challenge_name"] if challenge else "", creates=creates)
    verdict = _verdict(card["notes"], [challenge]) if challenge else None
    if verdict:
        text = f"{text.removesuffix('.')}, and the challenge is {verdict[1]}."
    harm = sentences.lasting_harm(card["notes"])
    # With no challenge behind it, a roll answers its own question.
    stands_alone = card["kind"] == RollKind.CHALLENGE and card["intent"] and not card["challenge_name"]
    yield Beat(
        "roll",
        " ".join([text, *harm]),
        numbers,
        rows,
        quoted=card["narration"],
        decisive=bool(
            verdict or harm or stands_alone or card["narration"] or card["outcome"] in _TURNING_POINTS
        ),
        verdict=verdict,
    )
    yield from (Beat("change", words, numbers, lasting=True) for words in harm)


def _check(steps: list[Entry]) -> Iterator[Beat]:
    result = steps[-1].data["result"]
    decisive = bool(result["intent"] or result["against"])
    yield Beat("roll", sentences.check_sentence(result), [step.seq for step in steps], decisive=decisive)


def _verdict(clauses: list[str], challenges: list[Challenge]) -> tuple[Challenge, ChallengeStatus] | None:
    verdicts = ((challenge, verdict) for challenge in challenges for verdict in _VERDICTS)
    return next(
        ((each, verdict) for each, verdict in verdicts if f"{each.name} is {verdict}" in clauses), None
    )


def _verdict_words(challenge: Challenge, verdict: ChallengeStatus) -> str:
    return f"The challenge “{challenge.name}” is {verdict}."


def _reveal(entry: Entry, view: InView) -> Iterator[Beat]:
    page = view.pages.get(entry.data.get("note", 0))
    if entry.kind == SecretEntry.SECRET_REVEALED:
        # Its words are the entry's, as the table heard them, though the GM may have reworded it since.
        told = entry.text.partition(" a secret: “")[2].removesuffix("”")
        about = f" about {view.link_to(page)}" if page else ""
        yield Beat("event", f"A secret comes out{about}: {told}", [entry.seq], [page.key] if page else [])
    elif page:
        lead = "More comes to light about" if " reveals more of " in entry.text else "The table learns of"
        if entry.kind == SceneEntry.SHOWN:
            lead = "The table is shown"
        about = f"{view.link_to(page)}: {page.summary}" if page.summary else view.link_to(page)
        yield Beat("event", sentences.full_stop(f"{lead} {about}"), [entry.seq], [page.key])
    elif "note" not in entry.data:
        yield from _revealed_note(entry)


def _revealed_note(entry: Entry) -> Iterator[Beat]:
    """The GM's note on a sheet, or on something of a Hero's."""
    if told := entry.text.partition(" reveals, of ")[2]:
        yield Beat("event", f"A secret comes out about {told}", [entry.seq])


def _on_a_sheet(entry: Entry, view: InView) -> Iterator[Beat]:
    if view.is_in_the_making(entry) or entry.seq in view.mended:
        return
    yield Beat(
        "change" if entry.kind in SHEET_CHANGES else "event",
        sentences.without_the_books(entry),
        [entry.seq],
        lasting=entry.kind not in EVENTS,
        completes_a_quest=entry.kind == PursuitEntry.QUEST_COMPLETED,
    )


def _aside(entry: Entry, view: InView) -> Iterator[Beat]:
    """The entries that are story only sometimes, or only in part."""
    if entry.seq in view.mended:
        return
    clauses, numbers = sentences.clauses_of(entry), [entry.seq]
    match entry.kind:
        case ConditionEntry.HARM_MARKED | SceneEntry.SCENE_ENDED | SceneEntry.SCENE_LEFT:
            yield from (
                Beat("event", each, numbers, lasting=True) for each in sentences.lasting_harm(clauses)
            )
        case BoardEntry.CLOCK_FILLED:
            if verdict := _verdict(clauses, view.challenges_in(entry.scene)):
                yield Beat("event", _verdict_words(*verdict), numbers, [verdict[0].key], verdict=verdict)
            else:
                yield from (Beat("event", each, numbers) for each in sentences.full_clocks(clauses))
        case BoardEntry.CHALLENGE_REVEALED | BoardEntry.CHALLENGE_CHANGED:
            yield from _challenge(entry, view)
        case FactEntry.FACT_ACCEPTED:
            price = f" Its Price: {entry.data['price']}" if entry.data.get("price") else ""
            fact = sentences.full_stop(entry.data.get("statement", ""))
            yield Beat("event", f"It is now a Fact: {fact}{price}", numbers)
        case NoteEntry.NOTE_EDITED if entry.seq in view.resolving:
            page = view.pages[entry.data["note"]]
            yield Beat(
                "event", f"A thread is resolved: {view.link_to(page)}", numbers, [page.key], lasting=True
            )
        case HeroEntry.HERO_ADJUSTED if " xp" in clauses[0].partition(":")[0]:
            yield Beat("change", sentences.full_stop(entry.text), numbers, lasting=True)
        case FrameworksEntry.CHARACTER_CHANGED if " reveals, of " in entry.text:
            yield from _revealed_note(entry)
        case FrameworksEntry.CHARACTER_CHANGED if not entry.text.endswith((" portrait.", " description.")):
            yield Beat("change", entry.text, numbers, lasting=True)
        case FrameworksEntry.MARKER_CHANGED if " and is " in entry.text:
            # Only the marker that brings a condition or lifts one, such as Wounded.
            yield Beat("event", entry.text, numbers, lasting=True)


def _challenge(entry: Entry, view: InView) -> Iterator[Beat]:
    if not (challenge := view.challenges.get(entry.data.get("challenge", 0))):
        return
    if entry.kind == BoardEntry.CHALLENGE_REVEALED:
        yield Beat("event", f"A new challenge: {challenge.name}.", [entry.seq], [challenge.key])
    for verdict in _VERDICTS:
        if entry.text.endswith(f" is now {verdict}."):
            words = _verdict_words(challenge, verdict)
            yield Beat("event", words, [entry.seq], [challenge.key], verdict=(challenge, verdict))
