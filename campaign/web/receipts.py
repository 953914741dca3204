"""Request keys: a write that is sent twice happens once."""

import hashlib
import json
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.db import connection
from django.http import HttpResponse, HttpResponseBase, QueryDict
from django.utils import timezone
from rest_framework.utils.encoders import JSONEncoder

from accounts.keys import digest
from accounts.models import User
from campaign.errors import Conflict, ConflictCode, NotFound
from campaign.models import Campaign, Entry, Member, Receipt
from campaign.recording.secrecy import anything_taken_back
from campaign.recording.transactions import writing
from campaign.web.calls import Call

# The API guide promises this long. The server's chores delete what is older.
KEPT_FOR = timedelta(days=7)
# An upload that has not answered by then died with its server, so its key is free again.
ABANDONED_AFTER = timedelta(minutes=30)
WAIT_FOR_TWIN = 5.0
PENDING = ""


def once(call: Call, raw: Any, perform: Callable[[], Any]) -> Any:
    """The stored reply for this key, or else a new one, stored in the same transaction as its changes."""
    receipt = _receipt(call, raw)
    if call.route.takes_files:
        return _once_unlocked(call, receipt, perform)
    with writing():
        if earlier := _earlier(receipt):
            return _replay(call, earlier)
        return _keep(call, receipt, perform())


def already_deleted(call: Call, raw: Any) -> bool:
    """Whether this very request is what took the path's row, or the caller's seat, away."""
    sent = _receipt(call, raw)
    return Receipt.objects.filter(user=call.user, key=sent.key, fingerprint=sent.fingerprint).exists()


def _once_unlocked(call: Call, receipt: Receipt, perform: Callable[[], Any]) -> Any:
    """A file takes too long to read under the write lock, so the key is claimed first and filled later."""
    deadline = time.monotonic() + WAIT_FOR_TWIN
    while True:
        with writing():
            earlier = _earlier(receipt)
            if earlier is None:
                receipt.save()
                break
        if earlier.reply != PENDING:
            return _replay(call, earlier)
        if time.monotonic() >= deadline:
            raise Conflict(
                "That is still being worked on. Ask again shortly.",
                code=ConflictCode.IN_PROGRESS,
                retry_after=5,
            )
        time.sleep(0.2)
    try:
        reply = perform()
        with writing():
            return _keep(call, receipt, reply)
    finally:
        if receipt.reply == PENDING:
            with writing():
                receipt.delete()


def _receipt(call: Call, raw: Any) -> Receipt:
    sent = dict(raw.lists()) if isinstance(raw, QueryDict) else raw
    request = json.dumps([call.route.name, call.path, sent], sort_keys=True, default=_fingerprint)
    return Receipt(user_id=call.user.pk, key=digest(call.key), fingerprint=digest(request), reply=PENDING)


def _fingerprint(file: Any) -> str:
    if not isinstance(file, File):
        return str(file)
    content = hashlib.sha256()
    for chunk in file.chunks():
        content.update(chunk)
    file.seek(0)
    return content.hexdigest()


def _earlier(receipt: Receipt) -> Receipt | None:
    if connection.vendor == "postgresql":
        # A twin request waits here until the first has its receipt. SQLite has one writer anyway.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int(receipt.key[:15], 16) ^ receipt.user_id])
    for earlier in Receipt.objects.filter(user=receipt.user_id, key=receipt.key):
        if earlier.reply == PENDING and timezone.now() - earlier.at > ABANDONED_AFTER:
            earlier.delete()
        elif earlier.fingerprint != receipt.fingerprint:
            raise Conflict("That request key was used for a different request.", code=ConflictCode.KEY_REUSED)
        else:
            return earlier
    return None


def _keep(call: Call, receipt: Receipt, reply: Any) -> Any:
    kept: dict[str, Any]
    if isinstance(reply, HttpResponseBase):
        if reply.status_code >= 400:
            return reply
        assert isinstance(reply, HttpResponse), "a write cannot answer with a stream"
        kept = {
            "status": reply.status_code,
            "headers": dict(reply.headers),
            "body": reply.content.decode("latin-1"),
        }
    else:
        kept = {"data": reply and reply | dict.fromkeys(call.route.shown_once)}
    if kept.get("data") is None:
        # The write may have deleted the account or the campaign.
        if not User.objects.filter(pk=receipt.user_id).exists():
            return reply
    elif call.member:
        receipt.campaign_id = call.member.campaign_id
    if call.member and call.member.undoable_entry:
        kept["entry"] = call.member.undoable_entry
    receipt.reply = json.dumps(kept, cls=JSONEncoder)
    receipt.save()
    return reply


def _replay(call: Call, receipt: Receipt) -> Any:
    kept = json.loads(receipt.reply)
    member = call.member
    if member:
        member.undoable_entry = kept.get("entry")
    if (
        kept.get("data")
        and member
        and not member.is_gm
        and anything_taken_back(member.campaign_id, receipt.at)
    ):
        return _as_it_stands(call, member, kept["data"])
    if "data" in kept:
        return kept["data"]
    return HttpResponse(kept["body"].encode("latin-1"), status=kept["status"], headers=kept["headers"])


def _as_it_stands(call: Call, member: Member, first: dict[str, Any]) -> Any:
    """A first reply may hold what has been hidden since, so the player gets the same thing read afresh."""
    reply = call.route.reply
    model = getattr(getattr(reply, "Meta", None), "model", None)
    if reply is None or model is None:
        raise Conflict("That has been done already, but its reply is out of date. Read it again.")
    if model is Campaign:
        return first
    if model is Entry:
        row = Entry.seen_by(member).filter(seq=first["seq"]).first()
    else:
        row = model.seen_by(member, even_gone=True).filter(pk=first["id"]).first()
    if row is None:
        raise NotFound
    return reply(context={"member": member, "request": call.request, "token": call.token}).to_representation(
        row
    )
