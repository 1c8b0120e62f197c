"""A club's own kinds of site: where they come from, and what holds on to them."""

from msgspec.structs import replace

from campaigns.rules.options import MOST_COUNTERS, Counter, Options
from mapgraph.native import Map
from mapgraph.site_kinds import MOST_KINDS
from rulekit.refusal import Malformed


def with_kinds_of(chart: Map, options: Options) -> Options:
    """A campaign takes on the kinds that its map carries, but for those that it has already.

    A map carries no counters, so any that those kinds pay into are added, named by their keys.
    """
    brought = {key: kind for key, kind in chart.own_kinds.items() if key not in options.site_kinds}
    if len(options.site_kinds) + len(brought) > MOST_KINDS:
        raise Malformed("too_many_site_kinds", limit=MOST_KINDS)
    paid = sorted({key for kind in brought.values() for key in kind.income} - {*options.counters})
    added = {key: Counter(key.replace("_", " ").strip().capitalize() or key) for key in paid}
    if len(options.counters) + len(added) > MOST_COUNTERS:
        raise Malformed("too_many_counters", limit=MOST_COUNTERS)
    kinds = options.site_kinds | brought
    return replace(options, site_kinds=kinds, counters=options.counters | added)
