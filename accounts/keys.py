"""Secrets that stand for a right: API tokens and links."""

import hashlib
import secrets

from django.utils.crypto import get_random_string, salted_hmac

# Chat apps drop a link's trailing punctuation, and people misread 0, 1, l and o.
CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def new_key() -> str:
    return secrets.token_urlsafe(24)


def digest(key: str) -> str:
    # A fast hash is enough: a key has 192 random bits, so there is nothing to guess.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def new_code() -> str:
    """100 random bits, for an invite."""
    return get_random_string(20, CODE_LETTERS)


def derived_key(salt: str) -> str:
    """A key that can be shown again, though the database alone does not give it away."""
    return salted_hmac("accounts.link", salt, algorithm="sha256").hexdigest()[:32]
