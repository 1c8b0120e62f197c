"""Reading a long table a little at a time."""

from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)
PAGE = 200


def by_number(rows: QuerySet[Row], newest_first: bool = False) -> Iterator[Row]:
    """Each page is a query of its own, so no cursor stays open while the caller works."""
    order, beyond = ("-number", "number__lt") if newest_first else ("number", "number__gt")
    page = list(rows.order_by(order)[:PAGE])
    while page:
        yield from page
        rest = rows.filter(**{beyond: page[-1].serializable_value("number")})
        page = list(rest.order_by(order)[:PAGE]) if len(page) == PAGE else []
