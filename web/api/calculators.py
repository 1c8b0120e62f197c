"""Rules worked out for anyone, with nothing stored: one typed route for each function."""

from collections.abc import Callable, Mapping
from typing import Any, get_type_hints

from django.urls import URLPattern, path
from msgspec import Struct

from rulekit.refusal import Refusal
from rulekit.words import Words
from web.api.endpoint import Endpoint, operation
from web.words import word

Calculator = Callable[[Any], Struct]


class CalculatorEndpoint(Endpoint):
    def word_refusal(self, refusal: Refusal) -> str:
        rule = getattr(refusal, "rule", None)
        return word(rule) if isinstance(rule, Words) else refusal.code


def calculator_routes(
    calculators: Mapping[str, Calculator], base: type[Endpoint] = CalculatorEndpoint
) -> list[URLPattern]:
    """Each function takes one struct and returns another; its docstring goes in the schema.

    An app whose refusals carry no `rule` passes a `base` that words them.
    """
    return [
        path(f"calculators/{name}/", _view(name, one, base).as_view(), name=f"calculator-{name}")
        for name, one in calculators.items()
    ]


def _view(name: str, calculate: Calculator, base: type[Endpoint]) -> type[Endpoint]:
    hints = get_type_hints(calculate, include_extras=True)
    reply = hints.pop("return")
    (given,) = hints.values()

    def post(self: Endpoint, body: Struct) -> Struct:
        return calculate(body)

    post.__annotations__ = {"body": given, "return": reply}
    post.__doc__ = calculate.__doc__
    title = name.title().replace("-", "")
    return type(f"{title}CalculatorView", (base,), {"post": operation(login=False)(post)})
