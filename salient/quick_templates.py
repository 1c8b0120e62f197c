"""A template loader whose templates give what Django's do, by a shorter way.

Django raises an exception for each attribute that it looks up, and searches at length for a value
that is missing. Each class here answers the plain cases itself and leaves the rest to its parent.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from html import escape
from typing import Any, cast

from django.conf import settings
from django.template import Context, Origin, base, defaulttags, loader_tags
from django.template.loaders import base as loaders
from django.template.loaders import cached
from django.utils.safestring import SafeString

INERT = (base.TextNode, defaulttags.LoadNode)


class Lookup(base.FilterExpression):
    """`battle.attacker.name`, with no filter."""

    __slots__ = ("name", "steps")

    def __init__(self, token: str, parser: base.Parser) -> None:
        super().__init__(token, parser)
        self.name, *self.steps = token.split(".")

    def resolve(self, context: Any, ignore_failures: bool = False) -> Any:
        # `{% translate name %}` asks for this only as it renders.
        if self.var.translate:
            return super().resolve(context, ignore_failures)
        for scope in reversed(context.dicts):
            if self.name in scope:
                value = scope[self.name]
                break
        else:
            return None if ignore_failures else ""
        try:
            for step in self.steps:
                if value is None:
                    return None if ignore_failures else ""
                if callable(value):
                    break
                if type(value) is dict:
                    value = value[step]
                elif isinstance(value, tuple) or not hasattr(value, "__getitem__"):
                    value = getattr(value, step)
                else:
                    break
            else:
                if not callable(value):
                    return value
        except (AttributeError, KeyError, TypeError):
            # Django has other ways to try.
            pass
        except Exception as error:
            if not getattr(error, "silent_variable_failure", False):
                raise
            return ""
        return super().resolve(context, ignore_failures)


class Shown(base.VariableNode):
    """Text and whole numbers need no time zone and no local format."""

    def render(self, context: Context) -> str:
        value = self.filter_expression.resolve(context)
        kind = type(value)
        if kind is str and context.autoescape:
            return escape(value)
        if kind is SafeString or (kind is int and not settings.USE_THOUSAND_SEPARATOR):
            return str(value)
        return base.render_value_in_context(value, context)


class Included(base.Node):
    """A template named outright, which therefore need be found only once."""

    def __init__(self, name: str, given: dict[str, base.FilterExpression]) -> None:
        self.name, self.given = name, given
        self.found: base.Template | None = None

    def render(self, context: Context) -> str:
        if self.found is None:
            assert context.template
            self.found = context.template.engine.get_template(self.name)
        context.dicts.append({name: value.resolve(context) for name, value in self.given.items()})
        # Where tags such as `cycle` and `block` keep their state, which is each template's own.
        context.render_context.dicts.append({})
        try:
            return self.found.nodelist.render(context)
        finally:
            context.dicts.pop()
            context.render_context.dicts.pop()


class Branches(defaulttags.IfNode):
    def __init__(self, conditions_nodelists: list[tuple[Any, base.NodeList]]) -> None:
        super().__init__(conditions_nodelists)
        self.branches = [(_test(test), body.render) for test, body in conditions_nodelists]

    def render(self, context: Context) -> str:
        for test, body in self.branches:
            try:
                holds = test is None or test(context)
            except base.VariableDoesNotExist:
                continue
            if holds:
                return body(context)
        return ""


def _test(condition: Any) -> Callable[[Context], object] | None:
    if isinstance(condition, defaulttags.TemplateLiteral):
        return partial(cast(base.FilterExpression, condition.value).resolve, ignore_failures=True)
    return condition and condition.eval


class Parts(base.NodeList):
    """A run of nodes, with its text taken out beforehand."""

    def __init__(self, nodes: base.NodeList) -> None:
        super().__init__(nodes)
        self.contains_nontext = nodes.contains_nontext
        self.texts = [node.s if isinstance(node, base.TextNode) else "" for node in nodes]
        self.gaps = [
            (at, node.render) for at, node in enumerate(nodes) if not isinstance(node, INERT)
        ]
        # `extends` asks for the blocks every time.
        self.get_nodes_by_type = cache(nodes.get_nodes_by_type)  # type: ignore[assignment]

    def render(self, context: Context) -> SafeString:
        texts = self.texts.copy()
        for at, render in self.gaps:
            texts[at] = render(context)
        return SafeString("".join(texts))


class Parser(base.Parser):
    def parse(self, parse_until: Iterable[str] | None = None) -> base.NodeList:
        return Parts(super().parse(parse_until))

    def compile_filter(self, token: str) -> base.FilterExpression:
        expression = super().compile_filter(token)
        is_lookup = isinstance(expression.var, base.Variable) and expression.var.lookups
        return Lookup(token, self) if is_lookup and not expression.filters else expression

    def extend_nodelist(self, nodelist: base.NodeList, node: base.Node, token: base.Token) -> None:
        if type(node) is base.VariableNode:
            node = Shown(node.filter_expression)
        elif type(node) is defaulttags.IfNode:
            node = Branches(node.conditions_nodelists)
        elif type(node) is loader_tags.IncludeNode and not node.isolated_context:
            name = node.template
            if isinstance(name.var, str) and not name.filters:
                node = Included(name.var, node.extra_context)
        super().extend_nodelist(nodelist, node, token)


class _Parsing(loaders.Loader):
    def get_template(self, template_name: str, skip: list[Origin] | None = None) -> base.Template:
        template, engine = super().get_template(template_name, skip), self.engine
        # Django's own are better at saying where a fault lies.
        if not (engine.debug or engine.string_if_invalid):
            tokens = base.Lexer(template.source).tokenize()
            libraries = engine.template_libraries, engine.template_builtins
            template.nodelist = Parser(tokens, *libraries, template.origin).parse()
        return template


class Loader(cached.Loader, _Parsing):
    pass
