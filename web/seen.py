"""What you act on is what you saw: a form says what it was showing, by a digest."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.db import transaction
from django.db.models import Model
from django.http import Http404, HttpRequest


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def is_stale(seen: str | None, stored: object, sent: object) -> bool:
    """Whether saving `sent` would write over something that its sender was never shown."""
    return seen is not None and stored != sent and seen != digest(stored)


@contextmanager
def holding(request: HttpRequest, row: Model) -> Iterator[None]:
    """Reads the row afresh and locks it, so that no other save comes between a check and a write.

    A request that saves nothing takes no lock.
    """
    if request.method != "POST" or "preview" in request.POST:
        yield
        return
    kind = row._meta.model
    with transaction.atomic():
        try:
            row.refresh_from_db(from_queryset=kind._default_manager.select_for_update())
        except kind.DoesNotExist:  # type: ignore[attr-defined]
            raise Http404 from None
        yield
