"""What you act on is what you saw: a form says what it was showing, by a digest."""

from hashlib import sha256


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def is_stale(seen: str | None, stored: object, sent: object) -> bool:
    """Whether saving `sent` would write over something that its sender was never shown."""
    return seen is not None and stored != sent and seen != digest(stored)
