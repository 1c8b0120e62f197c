"""Telling visitors apart, with or without an account."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser


class LinkVisitor(AnonymousUser):
    """Somebody whom a link lets in somewhere. Everywhere else they are not logged in."""

    # None once their links have ended.
    key: str | None = None


def known_as(visitor: AbstractBaseUser | AnonymousUser) -> int | str | None:
    """What their presses, drafts and offline pages are kept under. None for a passer-by."""
    return visitor.key if isinstance(visitor, LinkVisitor) else visitor.pk
