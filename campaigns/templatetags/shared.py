"""Parts of a page that are the same for every reader, rendered once for each change."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from campaigns.models import Player

register = template.Library()


@lru_cache(maxsize=64)
def _rendered(edition: Hashable, language: str) -> dict[Hashable, str]:
    return {}


class Shared(template.Node):
    def __init__(self, nodelist: NodeList, varies: list[FilterExpression]) -> None:
        self.nodelist, self.varies = nodelist, varies

    def render(self, context: template.Context) -> str:
        edition = context.get("edition")
        if edition is None or any(value.resolve(context) for value in self.varies):
            return self.nodelist.render(context)
        parts = _rendered(edition, get_language())
        if self not in parts:
            parts[self] = self.nodelist.render(context)
        return parts[self]


@register.tag
def shared(parser: Parser, token: Token) -> Shared:
    """`{% shared %}` or `{% shared unless x %}`. Nothing inside may depend on the reader.

    It is kept under the context's `edition`, and not at all on a page that has none.
    """
    varies = [parser.compile_filter(name) for name in token.split_contents()[2:]]
    nodelist = parser.parse(("endshared",))
    parser.delete_first_token()
    return Shared(nodelist, varies)


@register.filter
def own_row(table: SafeString, seat: Player | None) -> SafeString:
    """Marks the reader's row in a shared table."""
    if not seat:
        return table
    row = f'data-seat="{seat.number}">'
    return mark_safe(table.replace(f"<tr {row}", f'<tr class="own" {row}'))
