"""Tags that remember what they rendered: `sealed`, and Django's `translate`, `static` and `url`."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.db.models import Model
from django.template import defaulttags
from django.template.base import FilterExpression, Node, NodeList, Parser, Token
from django.templatetags import i18n, static
from django.urls import get_script_prefix
from django.utils.translation import get_language

register = template.Library()


@lru_cache(maxsize=4096, typed=True)
def _answer(*question: object) -> list[str]:
    """Empty until the tag has been rendered."""
    return []


def _surroundings(context: template.Context) -> Hashable:
    """Asked once for a whole page, which is why no template may use `{% language %}`."""
    page: dict[Any, Any] = context.render_context.dicts[0]
    if __name__ not in page:
        page[__name__] = get_language(), get_script_prefix()
    return page[__name__], context.autoescape


class Remembered(Node):
    child_nodelists = ()

    def __init__(self, node: Node, *tag: str) -> None:
        # Tags that are written alike share their answers, wherever they stand.
        self.node, self.tag = node, " ".join(tag)
        self.arguments: list[FilterExpression] = getattr(node, "args", [])

    def render(self, context: template.Context) -> str:
        arguments = [str(argument.resolve(context)) for argument in self.arguments]
        answer = _answer(self.tag, _surroundings(context), *arguments)
        if not answer:
            answer.append(self.node.render(context))
        return answer[0]


class Sealed(Node):
    child_nodelists = ()

    def __init__(self, nodelist: NodeList, given: dict[str, FilterExpression], loops: bool) -> None:
        self.nodelist, self.given, self.loops = nodelist, given, loops

    def render(self, context: template.Context) -> str:
        values = [value.resolve(context) for value in self.given.values()]
        surroundings = _surroundings(context)

        def rendered(*values: object) -> str:
            try:
                answer = _answer(self, surroundings, *values)
            except TypeError:
                # A list or a dict, which can change, so the part is rendered each time.
                answer = []
            if not answer:
                if _holds_a_model(values):
                    raise TypeError("A model stays equal to itself as it changes: seal its values.")
                inside = context.new(dict(zip(self.given, values, strict=True)))
                answer.append(self.nodelist.render(inside))
            return answer[0]

        if not self.loops:
            return rendered(*values)
        *others, rows = values
        return "".join([rendered(*others, row) for row in rows])


def _holds_a_model(value: object) -> bool:
    return any(map(_holds_a_model, value)) if isinstance(value, tuple) else isinstance(value, Model)


@register.tag
def sealed(parser: Parser, token: Token) -> Node:
    """`{% sealed due zone=campaign.time_zone %}` is rendered once for each set of these values.

    It sees nothing else, so it can neither go out of date nor show one reader another's page.
    Ending the tag with `for row in rows` repeats it, and remembers each row apart.
    """
    words = token.split_contents()[1:]
    if loops := words[-4:-3] == ["for"]:
        words[-4:] = [f"{words[-3]}={words[-1]}"]
    pairs = (word.partition("=") for word in words)
    given = {name: parser.compile_filter(value or name) for name, _, value in pairs}
    nodelist = parser.parse(("endsealed",))
    parser.delete_first_token()
    return Sealed(nodelist, given, loops)


def _is_literal(words: list[str]) -> bool:
    """One quoted string, with no filter."""
    return len(words) == 1 and words[0][0] == words[0][-1] in "'\"" and "|" not in words[0]


@register.tag("translate")
def translate(parser: Parser, token: Token) -> Node:
    node = i18n.do_translate(parser, token)
    return Remembered(node, token.contents) if _is_literal(token.split_contents()[1:]) else node


@register.tag("static")
def static_file(parser: Parser, token: Token) -> Node:
    node = static.do_static(parser, token)
    return Remembered(node, token.contents) if _is_literal(token.split_contents()[1:]) else node


@register.tag("url")
def url(parser: Parser, token: Token) -> Node:
    node, name = defaulttags.url(parser, token), token.split_contents()[1]
    plain = _is_literal([name]) and ":" not in name and not (node.kwargs or node.asvar)
    return Remembered(node, "url", name) if plain else node
