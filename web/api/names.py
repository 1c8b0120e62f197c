"""Folds each name in a request's body onto one line.

The types themselves must go on accepting line breaks, since they also read what is stored.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec import inspect
from msgspec.structs import force_setattr

from rulekit.text import NAME_LENGTH, one_line

Fold = Callable[[Any], Any]


def with_names_folded(body: Any, kind: Any) -> Any:
    fold = _fold_for(kind)
    return fold(body) if fold else body


@cache
def _fold_for(kind: Any) -> Fold | None:
    return _fold(inspect.type_info(kind))


def _fold(kind: inspect.Type) -> Fold | None:
    """None for a type that holds no name, so that a map's points are never walked."""
    match kind:
        case inspect.Metadata():
            return _fold(kind.type)
        case inspect.StrType() if kind.max_length == NAME_LENGTH:
            return lambda value: one_line(value) if isinstance(value, str) else value
        case inspect.StructType():
            return _of_struct(kind)
        case inspect.UnionType():
            return _of_any(kind.types)
        case inspect.ListType() | inspect.VarTupleType():
            return _of_items(_fold(kind.item_type))
        case inspect.TupleType():
            return _of_items(_of_any(kind.item_types))
        case inspect.DictType() if each := _fold(kind.value_type):
            return lambda value: (
                {key: each(one) for key, one in value.items()} if isinstance(value, dict) else value
            )
    return None


def _of_struct(kind: inspect.StructType) -> Fold | None:
    folds = {field.name: fold for field in kind.fields if (fold := _fold(field.type))}

    def fold_fields(value: Any) -> Any:
        if isinstance(value, kind.cls):
            for name, fold in folds.items():
                force_setattr(value, name, fold(getattr(value, name)))
        return value

    return fold_fields if folds else None


def _of_any(kinds: tuple[inspect.Type, ...]) -> Fold | None:
    """Each fold leaves a value of another type alone."""
    folds = [fold for kind in kinds if (fold := _fold(kind))]

    def fold_each(value: Any) -> Any:
        for fold in folds:
            value = fold(value)
        return value

    return fold_each if folds else None


def _of_items(each: Fold | None) -> Fold | None:
    if each is None:
        return None
    return lambda value: type(value)(map(each, value)) if isinstance(value, list | tuple) else value
