"""`{% cached_fragment %}`: a part of a page, rendered once for each set of values."""

from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.db.models import Model
from django.template.base import FilterExpression, Node, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()

# What templates look up by themselves, whether or not it is there.
IMPLIED = {"True", "False", "None", "forloop"}


@lru_cache(maxsize=4096, typed=True)
def _kept(*key: object) -> list[str]:
    """Empty until the fragment has been rendered."""
    return []


class Strict(dict[str, Any]):
    """A fragment's values. It notes each other name, as templates swallow what a lookup raises."""

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(values)
        self.missing: set[str] = set()

    def __contains__(self, name: object) -> bool:
        return name not in IMPLIED

    def __missing__(self, name: str) -> None:
        self.missing.add(name)


class Fragment(Node):
    def __init__(self, nodelist: NodeList, given: dict[str, FilterExpression], loops: bool) -> None:
        self.nodelist, self.given, self.loops = nodelist, given, loops

    def render(self, context: template.Context) -> str:
        values, language = [value.resolve(context) for value in self.given.values()], get_language()

        def rendered(*values: object) -> str:
            try:
                kept = _kept(self, language, context.autoescape, *values)
            except TypeError:
                # A list or a dict, which can change, so the fragment is rendered each time.
                kept = []
            if not kept:
                kept.append(self.draw(context, values))
            return kept[0]

        if not self.loops:
            return rendered(*values)
        *others, rows = values
        return "".join([rendered(*others, row) for row in rows])

    def draw(self, context: template.Context, values: tuple[object, ...]) -> str:
        if _holds_a_model(values):
            raise TypeError("A model stays equal to itself as it changes: give its values.")
        given = dict(zip(self.given, values, strict=True))
        if not settings.STRICT_FRAGMENTS:
            return self.nodelist.render(context.new(given))
        strict = Strict(given)
        text = self.nodelist.render(context.new(strict))
        if strict.missing:
            raise NameError(f"This fragment was not given {sorted(strict.missing)}.")
        return text


def _holds_a_model(value: object) -> bool:
    return any(map(_holds_a_model, value)) if isinstance(value, tuple) else isinstance(value, Model)


@register.tag
def cached_fragment(parser: Parser, token: Token) -> Node:
    """`{% cached_fragment due zone=campaign.time_zone %}` sees these values and nothing else.

    So it can neither go out of date nor show one reader another's page. Ending the tag with
    `for row in rows` repeats it, and keeps each row apart.
    """
    words = token.split_contents()[1:]
    if loops := words[-4:-3] == ["for"]:
        words[-4:] = [f"{words[-3]}={words[-1]}"]
    pairs = (word.partition("=") for word in words)
    given = {name: parser.compile_filter(value or name) for name, _, value in pairs}
    nodelist = parser.parse(("endcached_fragment",))
    parser.delete_first_token()
    return Fragment(nodelist, given, loops)
