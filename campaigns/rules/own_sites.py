"""A club's own kinds of site: where they come from, and what holds on to them."""

from typing import NamedTuple

from msgspec.structs import replace

from campaigns.rules.game import Game
from campaigns.rules.options import MOST_COUNTERS, Counter, Options
from mapgraph.native import Map
from mapgraph.site_kinds import MOST_KINDS, SiteKey
from rulekit.refusal import Malformed, Refusal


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


class Uses(NamedTuple):
    sectors: list[str]
    # Those still to open that place it, and the undecided battles that have its text.
    seasons: list[int]
    battles: list[int]


def uses_of(game: Game, site: SiteKey) -> Uses:
    hidden = {s: drawn for s, drawn in game.setup.drawn_sites.items() if s in game.progress.hidden}
    to_come = list(enumerate(game.setup.story, 1))[game.progress.seasons_opened :]
    return Uses(
        sorted(sector for sector, built in (hidden | game.sites).items() if built == site),
        [number for number, season in to_come if site in season.sites.values()],
        [b.id for b in game.undecided() if any(rule.site == site for rule in b.land_rules)],
    )


def check_none_in_use_is_lost(game: Game, options: Options) -> None:
    for site, kind in sorted(game.base_options.site_kinds.items()):
        if site not in options.site_kinds and any(uses := uses_of(game, site)):
            raise Refusal("site_in_use", name=kind.name, key=site, uses=uses)
