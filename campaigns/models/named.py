from collections.abc import Collection
from typing import Any, ClassVar, Self

from django.db import models

from rulekit.text import one_line


class Named(models.Model):
    """Its `NAMES` are read onto one line: an older release or an archive may have stored more."""

    NAMES: ClassVar[tuple[str, ...]] = ("name",)

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = super().from_db(db, field_names, values)
        loaded = vars(row)
        for field in cls.NAMES:
            if name := loaded.get(field):
                loaded[field] = one_line(name)
        return row
