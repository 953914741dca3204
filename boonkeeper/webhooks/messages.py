"""What a webhook sends: signed JSON by the Standard Webhooks scheme, or Discord messages."""

import base64
import hmac
import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.text import Truncator

from boonkeeper.dates.sentences import with_discord_times
from boonkeeper.posts.kinds import PostEntry
from boonkeeper.screens.sessions.chapters import chapters_of
from boonkeeper.webhooks import discord
from boonkeeper.webhooks.models import Kind, Webhook
from campaign.api.history import EntryOut
from campaign.models import Entry, Member, PlaySession
from campaign.recording.kinds import TableEntry
from scenes.models import Post
from wiki.text.parsing import plain_words, without_brackets

# A channel gets a few messages of a summary, and not forty.
LONGEST_SUMMARY = 4 * discord.LONGEST_MESSAGE


@dataclass(frozen=True)
class Message:
    # The same for each try, so that a receiver can drop a repeat.
    id: str
    body: bytes


def entry_messages(webhook: Webhook, entry: Entry, reader: Member) -> list[Message]:
    if entry.kind == PostEntry.POST_CORRECTED:
        _add_corrected_text(entry, reader)
    if entry.kind == TableEntry.SUMMARY_FINISHED:
        _add_summary(entry, reader)
    if webhook.kind == Kind.DISCORD:
        text = without_brackets(_in_full(entry))
        parts = discord.discord_parts(f"(Secret) {text}" if entry.hidden else text)
        return [_discord(with_discord_times(entry, part)) for part in parts]
    data = _links_as_words(EntryOut(entry, context={"member": reader}).data)
    return [_json(webhook, _name("entry", entry.seq, entry.at), "history.entry", data["at"], data)]


def trial_message(webhook: Webhook) -> Message:
    text = f"This is a test from “{webhook.campaign.name}”. Its history will appear here."
    if webhook.kind == Kind.DISCORD:
        return _discord(discord.discord_parts(text)[0])
    name = _name("test", webhook.tests_asked, webhook.tested_at)
    return _json(webhook, name, "webhook.test", webhook.tested_at.isoformat(), {"text": text})


def as_forum_post(webhook: Webhook, message: Message) -> Message:
    """The same Discord message, as the start of a thread that is named for the campaign."""
    # Half the limit, as an emoji may count twice.
    name = Truncator(webhook.campaign.name).chars(discord.LONGEST_THREAD_NAME // 2)
    return Message(message.id, _encoded(json.loads(message.body) | {"thread_name": name}))


def signed_headers(secret: str, message: Message, now: int) -> dict[str, str]:
    key = base64.b64decode(secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{message.id}.{now}.".encode() + message.body, "sha256")
    return {
        "webhook-id": message.id,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }


def _links_as_words(value: Any) -> Any:
    """In every text of a JSON value."""
    match value:
        case str():
            return without_brackets(value)
        case list():
            return [_links_as_words(each) for each in value]
        case dict():
            return {key: _links_as_words(each) for key, each in value.items()}
    return value


def _in_full(entry: Entry) -> str:
    """The entry's sentence, with any narration that it does not quote whole, or with its summary."""
    if summary := plain_words(entry.data.get("summary", "")):
        return f"{entry.text}\n\n{Truncator(summary).chars(LONGEST_SUMMARY)}"
    told = entry.data.get("text", "")
    return entry.text if told in entry.text else f"{entry.text}\n{told}"


def _add_summary(entry: Entry, reader: Member) -> None:
    """As it stands now. The entry holds none of it, as a line of it may yet be hidden. It is not saved."""
    for chapter in chapters_of(
        reader.campaign, PlaySession.list_for(reader, pk=entry.data.get("playsession"))
    ):
        session = chapter.session
        entry.data = entry.data | {"number": session.number, "title": session.title, "summary": chapter.text}


def _add_corrected_text(correction: Entry, reader: Member) -> None:
    """The history has it in the post's own entry, which a receiver cannot ask for again. It is not saved."""
    if post := Post.seen_by(reader).filter(pk=correction.data.get("post")).first():
        correction.data = correction.data | {"text": post.text}


def _discord(content: str) -> Message:
    return Message("", _encoded({"content": content, **discord.QUIET}))


def _name(what: str, number: int, at: datetime) -> str:
    """With its time, as a restored backup uses numbers again, and a receiver would drop those as repeats."""
    return f"{what}_{number}_{at:%Y%m%d%H%M%S%f}"


def _json(webhook: Webhook, name: str, kind: str, at: str, data: Any) -> Message:
    campaign = {"id": webhook.campaign.id, "name": webhook.campaign.name}
    payload = {"type": kind, "timestamp": at, "campaign": campaign, "data": data}
    return Message(f"msg_{webhook.id}_{name}", _encoded(payload))


def _encoded(payload: dict[str, Any]) -> bytes:
    return json.dumps(payload, ensure_ascii=False).encode()
