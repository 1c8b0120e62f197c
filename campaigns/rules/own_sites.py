"""A club's own kinds of site: where they come from, and what holds on to them."""

from msgspec.structs import replace

from campaigns.rules.options import Options
from mapgraph.native import Map
from mapgraph.site_kinds import MOST_KINDS
from rulekit.refusal import Malformed


def with_kinds_of(chart: Map, options: Options) -> Options:
    """A campaign takes on the kinds that its map carries, but for those that it has already."""
    brought = {key: kind for key, kind in chart.own_kinds.items() if key not in options.site_kinds}
    if len(options.site_kinds) + len(brought) > MOST_KINDS:
        raise Malformed("too_many_site_kinds", limit=MOST_KINDS)
    return replace(options, site_kinds=options.site_kinds | brought)
