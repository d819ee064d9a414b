"""Seat tokens, which are kept only as hashes, and invites, which people read out and type."""

import hashlib
import secrets

# Letters alone keep a phone on one keyboard, and without vowels they spell nothing.
_INVITE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> bytes:
    """A token is 192 random bits, so it needs no salt or stretching."""
    return hashlib.sha256(token.encode()).digest()


def new_invite() -> str:
    return tidy_invite("".join(secrets.choice(_INVITE_LETTERS) for _ in range(8)))


def tidy_invite(typed: str) -> str:
    """The invite as it is shown, however it was spaced or capitalised."""
    letters = "".join(filter(str.isalnum, typed[:100])).upper()
    return f"{letters[:4]}-{letters[4:]}"
