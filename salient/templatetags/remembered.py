"""Django's `translate`, `static` and `url`, remembering their answers."""

from functools import lru_cache

from django import template
from django.template import defaulttags
from django.template.base import Node, Parser, Token
from django.templatetags import i18n, static
from django.urls import get_script_prefix
from django.utils.translation import get_language

register = template.Library()


@lru_cache(maxsize=4096)
def _answer(*question: object) -> list[str]:
    """Empty until the tag has been rendered."""
    return []


class Remembered(Node):
    child_nodelists = ()

    def __init__(self, node: Node) -> None:
        self.node = node

    def question(self, context: template.Context) -> tuple[object, ...]:
        return (get_language(),)

    def render(self, context: template.Context) -> str:
        answer = _answer(self, context.autoescape, *self.question(context))
        if not answer:
            answer.append(self.node.render(context))
        return answer[0]


class RememberedAddress(Remembered):
    def question(self, context: template.Context) -> tuple[object, ...]:
        arguments = getattr(self.node, "args", ())
        return get_script_prefix(), *(str(argument.resolve(context)) for argument in arguments)


def _is_literal(words: list[str]) -> bool:
    """One quoted string, with no filter."""
    return len(words) == 1 and words[0][0] == words[0][-1] in "'\"" and "|" not in words[0]


@register.tag("translate")
def translate(parser: Parser, token: Token) -> Node:
    node = i18n.do_translate(parser, token)
    return Remembered(node) if _is_literal(token.split_contents()[1:]) else node


@register.tag("static")
def static_file(parser: Parser, token: Token) -> Node:
    node = static.do_static(parser, token)
    return RememberedAddress(node) if _is_literal(token.split_contents()[1:]) else node


@register.tag("url")
def url(parser: Parser, token: Token) -> Node:
    node, name = defaulttags.url(parser, token), token.split_contents()[1]
    plain = _is_literal([name]) and ":" not in name and not (node.kwargs or node.asvar)
    return RememberedAddress(node) if plain else node
