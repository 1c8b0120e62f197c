from typing import Any

from msgspec import Struct


class Words(Struct, frozen=True, omit_defaults=True):
    """A sentence to translate when it is shown. With a `plural`, the `count` parameter decides."""

    template: str
    params: dict[str, Any] = {}
    plural: str = ""


def say(template: str, /, **params: Any) -> Words:
    """Marks a sentence for translation. A parameter may itself be `Words`."""
    return Words(template, params)


def say_many(singular: str, plural: str, /, count: int, **params: Any) -> Words:
    return Words(singular, {"count": count, **params}, plural)


def verbatim(text: object) -> Words:
    """A number, or somebody's own text, which is never translated."""
    return Words("%(text)s", {"text": text})
