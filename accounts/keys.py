"""Secrets that stand for a right: API tokens and links. Only their digests are stored."""

import hashlib
import secrets


def new_key() -> str:
    return secrets.token_urlsafe(24)


def digest(key: str) -> str:
    # A fast hash is enough: a key has 192 random bits, so there is nothing to guess.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
