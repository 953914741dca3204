"""Making and revoking API tokens. `token` is the one that asks, or None for the account's owner in person."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.keys import digest, new_key
from accounts.models import User
from campaign.errors import BadInput, Forbidden, ForbiddenCode, NotFound
from campaign.models import Member, Token
from campaign.recording.transactions import writing
from campaign.recording.wakeups import wake
from rulebook.refusal import Refusal, RefusalCode

MOST_TOKENS = 200
# Lets people and secret scanners tell a token at sight, and keeps a leading dash out of shell commands.
PREFIX = "bk_"


def issue_token(user: User, name: str, **limits: Any) -> tuple[Token, str]:
    """A new token and its key, which is stored only as a digest."""
    key = PREFIX + new_key()
    with writing():
        return Token.objects.create(user=user, digest=digest(key), name=name, **limits), key


def list_tokens(user: User, *, token: Token | None = None) -> QuerySet[Token]:
    """List your tokens.

    A limited token sees only those that reach no further than it does.
    """
    tokens = Token.objects.filter(user=user).order_by("id")
    if token and token.read_only:
        tokens = tokens.filter(read_only=True)
    if token and token.campaign_id:
        tokens = tokens.filter(campaign=token.campaign_id)
    if token and token.expires_at:
        tokens = tokens.filter(expires_at__lte=token.expires_at)
    return tokens


def read_token(user: User, token_id: int, *, token: Token | None = None) -> Token:
    """Read one of your tokens."""
    for found in list_tokens(user, token=token).filter(pk=token_id):
        return found
    raise NotFound


def create_token(
    user: User,
    *,
    token: Token | None = None,
    name: str = "Companion",
    read_only: bool = False,
    campaign: int | None = None,
    expires_at: datetime | None = None,
    days: int | None = None,
) -> Token:
    """Make a token.

    The reply's `token` is shown this once. A limited token can make only one that is at least as limited.
    """
    expires_at = _expiry(expires_at, days)
    if token and token.campaign_id not in (None, campaign):
        raise Forbidden(
            "This token is for one campaign, and so must any be that it makes.",
            code=ForbiddenCode.TOKEN_LIMITED,
        )
    if token and token.expires_at and (expires_at is None or expires_at > token.expires_at):
        raise Forbidden("This token cannot make one that outlasts it.", code=ForbiddenCode.TOKEN_LIMITED)
    with writing():
        if campaign and not Member.objects.filter(user=user, campaign=campaign, gone=False).exists():
            raise BadInput("campaign", "You are in no such campaign.")
        if Token.objects.filter(user=user).count() >= MOST_TOKENS:
            raise Refusal(
                RefusalCode.TOO_MANY, f"An account holds at most {MOST_TOKENS} tokens. Revoke one first."
            )
        made, key = issue_token(user, name, read_only=read_only, campaign_id=campaign, expires_at=expires_at)
    made.token = key  # type: ignore[attr-defined]
    return made


def _expiry(expires_at: datetime | None, days: int | None) -> datetime | None:
    if days and expires_at:
        raise BadInput("days", "Give a number of days or a time of expiry, not both.")
    if expires_at and expires_at <= timezone.now():
        raise BadInput("expires_at", "That time has passed. Choose one in the future.")
    return timezone.now() + timedelta(days=days) if days else expires_at


def revoke_token(user: User, token_id: int, *, token: Token | None = None) -> None:
    """Revoke a token.

    It stops working at once, and its open streams end.
    """
    with writing():
        read_token(user, token_id, token=token).delete()
        for campaign_id in Member.objects.filter(user=user, gone=False).values_list("campaign", flat=True):
            wake(campaign_id)
