"""Refusals that are not about a game's rules."""

from holotable.errors import HolotableError


class Denied(HolotableError):
    """The credential is missing, wrong or no longer good."""


class Forbidden(HolotableError):
    """Whoever this is may not do that."""


class Missing(HolotableError):
    """There is no such table."""


class TooLarge(HolotableError):
    """Past a stated limit on size."""

    def __init__(self, most_bytes: int) -> None:
        super().__init__(f"That is over the limit of {most_bytes:,} bytes. Use a smaller one.")


class TooMuch(HolotableError):
    """Past a stated limit on rate or number, for now."""


class StorageError(HolotableError):
    """The data folder cannot be used. Nothing was changed."""
