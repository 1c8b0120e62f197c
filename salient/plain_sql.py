"""Rows read and written in plain SQL, where the ORM takes longer than the database does."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import FORMAT_QMARK_REGEX
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=models.Model)


def fetch(sql: str, *params: Any) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "sqlite" and database.connection and not _is_watched(database):
        # Django's cursor takes longer to make than SQLite takes to answer.
        with database.wrap_database_errors:
            return list(database.connection.execute(_with_question_marks(sql), params))
    with database.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall()


def _is_watched(database: BaseDatabaseWrapper) -> bool:
    """Whether Django has a query to log, to wrap or to refuse."""
    return bool(database.queries_logged or database.execute_wrappers or database.needs_rollback)


@lru_cache(maxsize=128)
def _with_question_marks(sql: str) -> str:
    return FORMAT_QMARK_REGEX.sub("?", sql).replace("%%", "%")


def aware(moment: datetime) -> datetime:
    """SQLite keeps UTC without saying so."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


_READERS: dict[str, Callable[[Any], Any]] = {
    "BooleanField": bool,
    "DateTimeField": aware,
    "JSONField": msgspec.json.decode,
}


class Table(Generic[Row]):
    """Gives the instances that the ORM would, but sends no signals. In SQL the table is `t`."""

    def __init__(self, model: type[Row]) -> None:
        self.model, self.name = model, model._meta.db_table
        self.fields = model._meta.concrete_fields
        self.names = [field.attname for field in self.fields]
        self.columns = self.columns_as("t")
        self.readers = [
            (field.attname, read)
            for field in self.fields
            if (read := _READERS.get(field.get_internal_type()))
        ]

    def columns_as(self, alias: str) -> str:
        """For a query in which `t` is another table."""
        return ", ".join(f'{alias}."{field.column}"' for field in self.fields)

    def where(self, condition: str, *params: Any) -> list[Row]:
        return [self.row(values) for values in self.values_where(condition, *params)]

    def values_where(self, condition: str, *params: Any) -> list[tuple[Any, ...]]:
        return fetch(f"SELECT {self.columns} FROM {self.name} t WHERE {condition}", *params)

    def row(self, values: Sequence[Any]) -> Row:
        """From a result that starts with `columns`."""
        row = object.__new__(self.model)
        row.__dict__ = held = dict(zip(self.names, values, strict=False))
        for name, read in self.readers:
            if held[name] is not None:
                held[name] = read(held[name])
        row._state = ModelState()
        row._state.db, row._state.adding = DEFAULT_DB_ALIAS, False
        return row

    def add(self, rows: Iterable[Row]) -> None:
        """The rows do not learn their primary keys."""
        database = connections[DEFAULT_DB_ALIAS]
        fields = [field for field in self.fields if not field.primary_key]
        values = [
            [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
            for row in rows
        ]
        if values:
            columns = ", ".join(f'"{field.column}"' for field in fields)
            places = ", ".join(["%s"] * len(fields))
            with database.cursor() as cursor:
                cursor.executemany(f"INSERT INTO {self.name} ({columns}) VALUES ({places})", values)

    def save(self, row: Row, names: Collection[str]) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        fields = [field for field in self.fields if field.attname in names]
        changes = ", ".join(f'"{field.column}" = %s' for field in fields)
        values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
        with database.cursor() as cursor:
            cursor.execute(f"UPDATE {self.name} SET {changes} WHERE id = %s", [*values, row.pk])
