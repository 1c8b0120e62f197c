from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

T = TypeVar("T")

PageSize = Annotated[int, Meta(ge=1, le=200)]
Cursor = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Page(Struct, Generic[T], frozen=True):
    """`next` is the address of the following page, and null on the last."""

    results: list[T]
    next: str | None


def next_page(request: Request, parameter: str, value: int) -> str:
    return replace_query_param(request.build_absolute_uri(), parameter, value)
